use gridlet_core::gomoku::{
    Choice, Colors, Engine, Gomoku, Level, Move, Point, PointName, Puzzle, Rules, RulesBuilder,
    Solution, Solver, Win,
};
use gridlet_core::random::{self, Rng, XorShiftRng};
use gridlet_core::{Arena, Cell, Game, Player, Size, Task};

pub type Board = Gomoku<'static, 361>;

pub fn builder() -> RulesBuilder<'static> {
    RulesBuilder::new(vec![0; Rules::MAX_TABLES].leak())
}

pub fn variant(name: &str) -> Board {
    let builder = match name {
        "freestyle" => builder(),
        "standard" => builder().wins(|run| run.length == 5),
        "caro" => builder().wins(|run| run.length == 5 && run.blocked < 2),
        "renju" => builder().renju(),
        "swap2" => builder().swap2(),
        "torus" => builder().wrap(),
        "tic-tac-toe" => builder().size(Size::of::<3, 3>()).wins(|run| run.length >= 3),
        "connect-four" => builder().size(Size::of::<7, 6>()).gravity().wins(|run| run.length >= 4),
        "omok" => builder().wins(|run| run.length == 5).no_double_three(),
        "hexagons" => builder().hexagonal(),
        "squava" => builder()
            .size(Size::of::<6, 6>())
            .wins(|run| run.length >= 4)
            .loses(|run| run.length == 3),
        "misere" => builder().size(Size::of::<6, 6>()).wins(|run| run.length >= 4).misere(),
        "notakto" => builder()
            .size(Size::of::<3, 3>())
            .wins(|run| run.length >= 3)
            .misere()
            .colors(Colors::One),
        "order-and-chaos" => builder()
            .size(Size::of::<6, 6>())
            .colors(Colors::Either)
            .full_board_wins(Player::White)
            .wins(|run| run.length == 5 && run.player == Player::Black)
            .loses(|run| run.length == 5 && run.player == Player::White),
        "connect6" => {
            builder().size(Size::of::<19, 19>()).stones_per_turn(1, 2).wins(|run| run.length >= 6)
        }
        "pente" => {
            builder().size(Size::of::<19, 19>()).captures(2).capture_goal(10).opening(0, 0..=0)
        }
        _ => panic!("no variant is called {name}"),
    };
    empty(builder.finish().unwrap())
}

pub fn point(game: &Board, name: &str) -> Cell {
    PointName::parse(name).and_then(|name| name.cell(game.view().size())).expect(name)
}

pub fn place(game: &Board, name: &str) -> Move {
    Move::Place(point(game, name))
}

pub fn after(name: &str, moves: &str) -> Board {
    let mut game = variant(name);
    moves.split_whitespace().for_each(|name| game.play(place(&game, name)).expect(name));
    game
}

/// A position with these black and white stones, and black to move.
pub fn with_stones(name: &str, black: &str, white: &str) -> Board {
    let empty = variant(name);
    let stones = [(black, Point::Black), (white, Point::White)]
        .into_iter()
        .flat_map(|(names, stone)| names.split_whitespace().map(move |name| (name, stone)));
    let stones = stones.map(|(name, stone)| (point(&empty, name), stone));
    Board::new(Puzzle::with_stones(empty.rules(), stones, Some(Player::Black)).unwrap())
}

pub fn empty(rules: Rules<'static>) -> Board {
    Board::new(Puzzle::new(rules).unwrap())
}

pub fn moves(game: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    game.legal_moves(|m| moves.push(m));
    moves
}

pub fn child(game: &Board, m: Move) -> Board {
    let mut child = game.clone();
    child.play(m).unwrap();
    child
}

pub fn pick<T: Copy>(rng: &mut XorShiftRng, items: &[T]) -> T {
    items[random::below(rng, items.len())]
}

/// The engine, with its memory.
pub struct Computer {
    memory: Vec<u64>,
    rng: XorShiftRng,
}

impl Computer {
    /// With `words` of 32 bits for its tables, beside what a search of 60 plies takes.
    pub fn new(words: usize) -> Self {
        Self { memory: vec![0; Arena::words(4 * words + 24_000)], rng: random::seeded(7) }
    }

    pub fn choose(&mut self, game: &Board, level: Level, nodes: u32) -> Choice {
        let mut engine = Engine::new(game.view(), Arena::new(&mut self.memory));
        (engine.job.settings().plies, engine.job.settings().seed) = (60, self.rng.next_u32());
        engine.with_level(level).with_nodes(nodes).finish().unwrap()
    }

    pub fn prove(&mut self, game: &Board, nodes: u32) -> Option<Win> {
        self.solve(game, nodes).outcome?.win()
    }

    pub fn solve(&mut self, game: &Board, nodes: u32) -> Solution {
        let mut solver = Solver::new(game.view(), Arena::new(&mut self.memory));
        solver.job.settings().plies = 60;
        solver.with_nodes(nodes).finish().unwrap()
    }
}
