//! The loop that plays any of the games.

use core::fmt::{Display, Write};

use gridlet_core::{
    Advice, Arena, Budget, Effort, Event, Export, FormatError, Playable, Player, Progress, Session,
    Status, Workspace, scene::Scene,
};

use crate::console::{Console, Line, print, print_all, put};
use crate::games::Variant;
use crate::{board, meter, moves, screen};

const UNDO_DEPTH: usize = 32;
/// The EEPROM that a save must fit.
const SAVE_ROOM: usize = 1024;

/// All the RAM of a game. Its work in hand waits here between slices.
struct Handheld<G: Playable, const BYTES: usize> {
    session: Session<G, UNDO_DEPTH>,
    workspace: Workspace<BYTES>,
}

/// Never inlined, so that the games take turns with the stack.
#[inline(never)]
pub fn play<G: Playable + Default, const BYTES: usize>(
    line: &mut Line,
    variant: Option<Variant<G>>,
    seed: u32,
) {
    let mut handheld =
        Handheld::<G, BYTES> { session: blank(), workspace: const { Workspace::new() } };
    if handheld.start(variant, seed).is_none() {
        print("error: no puzzle can be made\n");
        return line.read();
    }
    save(handheld.session.game());
    G::VERBS.iter().for_each(|verb| print_all(&[verb.name(), ", "]));
    print("hint, undo, redo, restart, save, restore, new, quit\n");
    loop {
        while handheld.session.is_computers_turn()
            && let Event::Moved(_) = handheld.work("hint", |it| it.ask_reply(Effort::Usual))
        {
        }
        let game = handheld.session.game();
        screen::draw(&game.view());
        print_status(game.status(), game.winner());
        loop {
            line.read();
            match line.command() {
                b"new" | b"quit" => return,
                b"hint" => handheld.hint(),
                b"save" => save(handheld.session.game()),
                _ if handheld.change(line) => break,
                _ => {}
            }
        }
    }
}

#[inline(never)]
fn blank<G: Playable + Default>() -> Session<G, UNDO_DEPTH> {
    Session::new(G::default())
}

impl<G: Playable, const BYTES: usize> Handheld<G, BYTES> {
    /// Runs the work that `begin` asks for a slice at a time, so that nothing else waits for long.
    fn work(&mut self, name: &str, begin: impl FnOnce(&mut Session<G, UNDO_DEPTH>)) -> Event<G> {
        meter::work(name, || {
            self.begin(begin);
            self.finish()
        })
    }

    /// Never inlined, so that the stack on which a job was built is free again while it runs.
    #[inline(never)]
    fn begin(&mut self, begin: impl FnOnce(&mut Session<G, UNDO_DEPTH>)) {
        begin(&mut self.session);
    }

    #[inline(never)]
    fn finish(&mut self) -> Event<G> {
        loop {
            let arena = Arena::from(&mut self.workspace);
            if let Progress::Done(event) = self.session.step(arena, &mut Budget::slice()) {
                return event;
            }
            // Here a firmware feeds its watchdog, refreshes its display and reads its buttons.
            meter::pause();
        }
    }

    #[inline(never)]
    fn start(&mut self, variant: Option<Variant<G>>, seed: u32) -> Option<()> {
        if let Some(Variant { export, read }) = variant {
            // The rules stay in flash.
            let export = meter::call(|| Export::open(G::KIND, export)).ok()?;
            meter::call(|| {
                G::under(read(export.tables())?).ok().map(|game| self.session.replace(game))
            })?;
            if let Some(puzzle) = export.puzzle() {
                return meter::call(|| self.session.restore(puzzle)).ok();
            }
        }
        let made = self.work("generate", |it| it.new_game(G::Options::default(), seed));
        matches!(made, Event::Started).then_some(())
    }

    /// Carries out a command that may change the game, and says whether it did.
    #[inline(never)]
    fn change(&mut self, line: &Line) -> bool {
        let session = &mut self.session;
        match line.command() {
            b"undo" => meter::call(|| session.undo()) || refuse("there is nothing to undo"),
            b"redo" => meter::call(|| session.redo()) || refuse("there is nothing to redo"),
            b"restore" => succeeded(restore(&mut |bytes| session.restore(bytes))),
            b"restart" => {
                meter::call(|| session.restart());
                true
            }
            _ => {
                let action = moves::parse(G::VERBS, session.game().view().board(), line.words());
                let Some(m) = action.and_then(|action| session.game().interpret(action)) else {
                    return refuse("that is no move");
                };
                // The first click may have mines to lay.
                succeeded(meter::call(|| session.play(m))) && {
                    matches!(self.finish(), Event::Idle | Event::Moved(_))
                        || refuse("no puzzle can be made")
                }
            }
        }
    }

    fn hint(&mut self) {
        let Event::Hint(hint) = self.work("hint", |it| it.ask_hint(Effort::Least)) else {
            return print("error: there is no hint\n");
        };
        print("hint: ");
        let game = self.session.game();
        moves::print_action(game.describe(hint.advised()), game.view().board());
        put(b'\n');
    }
}

fn succeeded(outcome: Result<(), impl Display>) -> bool {
    // The console takes whatever it is given.
    outcome.map_err(|reason| writeln!(Console, "error: {reason}")).is_ok()
}

/// Says why a command changed nothing.
fn refuse(reason: &str) -> bool {
    print_all(&["error: ", reason, "\n"]);
    false
}

fn print_status(status: Status, winner: Option<Player>) {
    print(match (status, winner) {
        (Status::Playing, _) => "",
        (Status::Won, None) => "over: solved\n",
        (Status::Won, Some(Player::Black)) => "over: black wins\n",
        (Status::Won, Some(Player::White)) => "over: white wins\n",
        (Status::Lost, _) => "over: lost\n",
        (Status::Draw, _) => "over: a draw\n",
    });
}

/// The micro:bit has no EEPROM, so a save goes to the terminal, in hexadecimal.
#[inline(never)]
fn save<G: Playable>(game: &G) {
    const { assert!(G::MAX_SAVE <= SAVE_ROOM) };
    let mut buffer = [0; SAVE_ROOM];
    let length = meter::call(|| game.save(&mut buffer).map_or(0, <[u8]>::len));
    print_save(buffer.get(..length).unwrap_or_default());
    meter::note("largest-save", G::MAX_SAVE);
}

fn print_save(bytes: &[u8]) {
    print("save: ");
    for nibble in bytes.iter().flat_map(|byte| [byte >> 4, byte & 15]) {
        put(if nibble < 10 { b'0' + nibble } else { b'a' + nibble - 10 });
    }
    put(b'\n');
}

#[inline(never)]
fn restore(take: &mut dyn FnMut(&[u8]) -> Result<(), FormatError>) -> Result<(), FormatError> {
    print("Paste the save.\n> ");
    let typed = core::iter::repeat_with(board::receive).skip_while(u8::is_ascii_whitespace);
    let nibbles = typed
        .take_while(|byte| !b"\r\n".contains(byte))
        .filter_map(|byte| char::from(byte).to_digit(16));
    let mut buffer = [0; SAVE_ROOM];
    for (index, nibble) in nibbles.enumerate() {
        if let Some(byte) = buffer.get_mut(index / 2) {
            *byte = *byte << 4 | nibble as u8;
        }
    }
    meter::call(|| take(&buffer))
}
