//! Random rules on small boards, against a model that shares no code with the core.

use gridlet_core::gomoku::{Colors, Direction, Move, Point, Rules};
use gridlet_core::random::{self, XorShiftRng, below};
use gridlet_core::{Cell, Game, Offset, Player, Save, Size, Status};

use crate::support::{Board, builder, empty, moves, pick};

type Predicate = fn(length: u8, goal: u8, blocked: u8, is_diagonal: bool) -> bool;

const PREDICATES: [Predicate; 7] = [
    |length, goal, _, _| length >= goal,
    |length, goal, _, _| length >= goal,
    |length, goal, _, _| length == goal,
    |length, goal, blocked, _| length == goal && blocked < 2,
    |length, goal, blocked, _| length >= goal && blocked == 0,
    |length, goal, _, is_diagonal| length >= goal + u8::from(is_diagonal),
    |length, goal, _, _| length >= goal && length % 2 == goal % 2,
];

#[derive(Debug)]
pub struct Model {
    size: Size,
    /// A predicate and a goal for each player.
    wins: [(usize, u8); 2],
    losing_length: Option<u8>,
    misere: bool,
    gravity: bool,
    /// Whether the left and right edges are joined, and the top and bottom ones.
    wrap: [bool; 2],
    hexagonal: bool,
    /// Its offsets, and whether it wins.
    shapes: Vec<(Vec<Offset>, bool)>,
    colors: Colors,
    full_board: Option<Player>,
    stones: (u8, u8),
    pub captures: Option<u8>,
    blocked: Option<Cell>,
}

impl Model {
    fn random(rng: &mut XorShiftRng) -> Self {
        let mut one_in = |odds| below(rng, odds) == 0;
        let [losing, misere, gravity, wrap, several, captures, blocked, unequal] =
            [10, 10, 6, 6, 5, 6, 4, 4].map(&mut one_in);
        let [hexagonal, full_board] = [8, 10].map(&mut one_in);
        let size = Size::new(pick(rng, &[3, 4, 5, 6, 7]), pick(rng, &[3, 4, 4, 5, 6])).unwrap();
        let wins = [(); 2].map(|()| (below(rng, PREDICATES.len()), pick(rng, &[3, 3, 4, 4, 5])));
        let shape = |rng: &mut XorShiftRng| {
            let mut near = |_| Offset::new(below(rng, 3) as i8 - 1, below(rng, 3) as i8 - 1);
            (Vec::from_iter((0..4).map(&mut near)), below(rng, 4) > 0)
        };
        Self {
            size,
            wins: [wins[0], wins[usize::from(unequal)]],
            losing_length: losing.then_some(wins[0].1 - 1),
            misere,
            gravity,
            wrap: if wrap {
                pick(rng, &[[true, true], [true, false], [false, true]])
            } else {
                [false; 2]
            },
            hexagonal,
            shapes: (0..pick(rng, &[0, 0, 0, 1, 2])).map(|_| shape(rng)).collect(),
            colors: if below(rng, 6) > 0 {
                Colors::Own
            } else {
                pick(rng, &[Colors::One, Colors::Either])
            },
            full_board: full_board.then(|| pick(rng, &[Player::Black, Player::White])),
            stones: if several { pick(rng, &[(1, 2), (2, 2), (1, 3), (2, 1)]) } else { (1, 1) },
            captures: (captures && !gravity).then(|| pick(rng, &[1, 2])),
            blocked: blocked.then(|| size.cell(below(rng, size.area()))),
        }
    }

    fn is_win(&self, player: Player, length: u8, blocked: u8, is_diagonal: bool) -> bool {
        let (predicate, goal) = self.wins[player as usize];
        PREDICATES[predicate](length, goal, blocked, is_diagonal)
    }

    fn rules(&self) -> Option<Rules<'static>> {
        let is_diagonal = |direction| matches!(direction, Direction::Rising | Direction::Falling);
        let mut rules = builder()
            .size(self.size)
            .wins(|run| {
                self.is_win(run.player, run.length, run.blocked, is_diagonal(run.direction))
            })
            .loses(|run| Some(run.length) == self.losing_length)
            .stones_per_turn(self.stones.0, self.stones.1);
        rules = if self.misere { rules.misere() } else { rules };
        rules = if self.gravity { rules.gravity() } else { rules };
        rules = if self.wrap[0] { rules.wrap_horizontally() } else { rules };
        rules = if self.wrap[1] { rules.wrap_vertically() } else { rules };
        rules = if self.hexagonal { rules.hexagonal() } else { rules }.colors(self.colors);
        rules = self.full_board.into_iter().fold(rules, |rules, it| rules.full_board_wins(it));
        for (offsets, wins) in &self.shapes {
            rules = if *wins { rules.wins_shape(offsets) } else { rules.loses_shape(offsets) };
        }
        rules = self
            .captures
            .into_iter()
            .fold(rules, |rules, length| rules.captures(length).capture_goal(4));
        self.blocked.into_iter().fold(rules, |rules, cell| rules.block(cell)).finish().ok()
    }

    /// The index at so many rows down and half points right of `from`.
    fn index(&self, from: Cell, down: i32, halves: i32) -> Option<usize> {
        let (width, height) = (i32::from(self.size.width()), i32::from(self.size.height()));
        let indent = |row: i32| if self.hexagonal { row.rem_euclid(2) } else { 0 };
        let row = i32::from(from.row) + down;
        let column =
            (2 * i32::from(from.column) + indent(from.row.into()) + halves - indent(row)) / 2;
        let is_on = (self.wrap[0] || (0..width).contains(&column))
            && (self.wrap[1] || (0..height).contains(&row));
        is_on.then(|| (row.rem_euclid(height) * width + column.rem_euclid(width)) as usize)
    }

    /// The indices that follow `from` along a line, short of coming back to it.
    fn ray(&self, from: Cell, (down, halves): (i32, i32)) -> Vec<usize> {
        let indices = (1..).map_while(|steps| self.index(from, steps * down, steps * halves));
        indices.take_while(|&index| index != self.size.index(from)).collect()
    }

    /// Places a stone. Returns the stones captured, and the winner that its runs and shapes make.
    fn place(
        &self,
        points: &mut [Point],
        cell: Cell,
        color: Player,
        player: Player,
    ) -> (usize, Option<Player>) {
        let (own, other) = (Point::from(color), Point::from(color.opponent()));
        let steps: &[_] = if self.hexagonal {
            &[(0, 2), (1, 1), (1, -1)]
        } else {
            &[(0, 2), (1, 0), (1, 2), (1, -2)]
        };
        let lines: Vec<_> =
            steps.iter().map(|&(down, halves)| [(down, halves), (-down, -halves)]).collect();
        let mut taken = Vec::new();
        for ray in lines.as_flattened().iter().map(|&step| self.ray(cell, step)) {
            let row = ray.iter().take_while(|&&index| points[index] == other).count();
            if Some(row as u8) == self.captures
                && ray.get(row).is_some_and(|&end| points[end] == own)
            {
                taken.extend_from_slice(&ray[..row]);
            }
        }
        points[self.size.index(cell)] = own;
        taken.iter().for_each(|&index| points[index] = Point::Empty);

        let (mut wins, mut loses) = (false, false);
        for steps in lines {
            let (mut run, mut blocked) = (std::collections::BTreeSet::new(), 0);
            for ray in steps.map(|step| self.ray(cell, step)) {
                let stones = ray.iter().take_while(|&&index| points[index] == own).count();
                run.extend(ray[..stones].iter().copied());
                blocked += u8::from(ray.get(stones).is_some_and(|&end| points[end] == other));
            }
            let length = (run.len() as u8 + 1).min(31);
            wins |= self.is_win(player, length, blocked, steps[0].0 * steps[0].1 != 0);
            loses |= Some(length) == self.losing_length;
        }
        for (offsets, is_win) in &self.shapes {
            let holds = |origin: &Offset, point: &Offset| {
                let (down, right) =
                    (i32::from(point.down - origin.down), i32::from(point.right - origin.right));
                let index =
                    self.index(cell, down, 2 * right + if self.hexagonal { down } else { 0 });
                index.is_some_and(|index| points[index] == own)
            };
            let is_made = offsets.iter().any(|origin| offsets.iter().all(|it| holds(origin, it)));
            *if *is_win { &mut wins } else { &mut loses } |= is_made;
        }
        let (wins, loses) = if self.misere { (loses, wins) } else { (wins, loses) };
        (taken.len(), wins.then_some(player).or(loses.then_some(player.opponent())))
    }
}

pub fn random_games(seed: u64, count: usize) -> impl Iterator<Item = (Model, Board, XorShiftRng)> {
    (seed..).take(count).filter_map(|seed| {
        let mut rng = random::seeded(seed);
        let model = Model::random(&mut rng);
        let game = empty(model.rules()?);
        Some((model, game, rng))
    })
}

#[test]
fn random_rules_play_as_the_model_does() {
    for (model, mut game, mut rng) in random_games(0, 1500) {
        let (mut points, mut captured) = (game.view().points().to_vec(), [0; 2]);
        let (mut player, mut left) = (Player::Black, model.stones.0);
        while !game.status().is_over() {
            let is_empty = |cell| points[model.size.index(cell)] == Point::Empty;
            let is_held = |cell: Cell| {
                (cell.row + 1..model.size.height())
                    .all(|row| !is_empty(Cell::new(row, cell.column)))
            };
            let legal = model
                .size
                .cells()
                .filter(|&cell| is_empty(cell) && (!model.gravity || is_held(cell)));
            let colors = 1 + usize::from(model.colors == Colors::Either);
            let stones =
                |cell| [Move::Place(cell), Move::PlaceWhite(cell)].into_iter().take(colors);
            let legal: Vec<_> = legal.flat_map(stones).collect();
            assert_eq!(moves(&game), legal);
            assert_eq!((game.view().to_move(), game.view().stones_left()), (player, left));

            let m = pick(&mut rng, &legal);
            game.play(m).unwrap();
            let color = match m {
                Move::PlaceWhite(_) => Player::White,
                _ if model.colors == Colors::Own => player,
                _ => Player::Black,
            };
            let (taken, winner) = model.place(&mut points, m.cell().unwrap(), color, player);
            let winner = winner.or(model.full_board.filter(|_| !points.contains(&Point::Empty)));
            captured[player as usize] += taken;
            let winner = if captured[player as usize] >= 4 { Some(player) } else { winner };
            assert_eq!((game.view().points(), game.winner()), (&points[..], winner), "{model:?}");
            (player, left) =
                if left == 1 { (player.opponent(), model.stones.1) } else { (player, left - 1) };

            let mut restored = empty(game.rules());
            restored.restore(game.save(&mut [0; Board::MAX_SAVE]).unwrap()).unwrap();
            assert_eq!(restored, game);
        }
        assert_eq!(
            game.status() == Status::Draw,
            game.winner().is_none() && !points.contains(&Point::Empty)
        );
    }
}
