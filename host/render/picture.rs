//! A scene that the host owns, and can add to.

use gridlet_core::Cell;
use gridlet_core::scene::{Board, Cells, Clue, Face, Figure, Ground, Label, Rgb, Scene, Style};

#[derive(Clone)]
pub struct Picture {
    pub board: Board,
    faces: Vec<Face>,
    regions: Vec<u16>,
    goal: Vec<Face>,
    pub clues: Vec<OwnedClue>,
    /// Highlighted cells that a terminal tells from the rest.
    pub targets: Vec<Cell>,
    /// The characters of the widest figure that may yet be uncovered.
    pub figure_room: usize,
    /// The paper and then the inks, as far as they are not the stock ones.
    pub palette: Vec<Rgb>,
    /// What is printed above it, and below it. A terminal shows neither.
    pub title: String,
    pub words: Vec<String>,
    /// How hard it is, which is printed beside the title.
    pub level: String,
    /// Whose work it is, for the foot of the page.
    pub credit: String,
}

#[derive(Clone)]
pub struct OwnedClue {
    /// All but what it would borrow.
    pub look: Clue<'static>,
    pub cells: Vec<Cell>,
    pub text: String,
    pub name: String,
}

impl OwnedClue {
    pub fn label(&self) -> Label<'_> {
        Label { text: &self.text, ..self.look.label }
    }
}

impl Picture {
    pub fn of(scene: &dyn Scene) -> Self {
        let (board, mut clues) = (scene.board(), Vec::new());
        scene.clues(&mut |clue| {
            let label = Label { number: clue.label.number, text: "" };
            let Clue { style, direction, tone, family, is_exhaustive, .. } = *clue;
            let bare = Clue::new(style, Cells::Listed(&[]));
            clues.push(OwnedClue {
                look: Clue { label, direction, tone, family, is_exhaustive, ..bare },
                cells: clue.cells.iter().collect(),
                text: clue.label.text.to_owned(),
                name: clue.name.to_owned(),
            });
        });
        let cells = || board.size.cells();
        Self {
            board,
            faces: cells().map(|cell| scene.face(cell)).collect(),
            regions: cells().map(|cell| scene.region(cell)).collect(),
            goal: cells().filter(|_| board.has_goal).map(|cell| scene.goal(cell)).collect(),
            clues,
            targets: Vec::new(),
            figure_room: 0,
            palette: Vec::new(),
            title: String::new(),
            words: Vec::new(),
            level: String::new(),
            credit: String::new(),
        }
    }

    pub fn face_mut(&mut self, cell: Cell) -> &mut Face {
        &mut self.faces[self.board.size.index(cell)]
    }

    /// With each face as `change` would have it.
    #[must_use]
    pub fn with_faces(mut self, change: impl Fn(Cell, Face) -> Face) -> Self {
        let faces = self.board.size.cells().zip(&mut self.faces);
        faces.for_each(|(cell, face)| *face = change(cell, *face));
        self
    }

    #[must_use]
    pub fn highlighting(mut self, cells: &[Cell]) -> Self {
        let size = self.board.size;
        for &cell in cells.iter().filter(|&&cell| size.contains(cell)) {
            self.face_mut(cell).is_highlighted = true;
        }
        self
    }

    #[must_use]
    pub fn titled(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    #[must_use]
    pub fn at_level(self, level: impl Into<String>) -> Self {
        Self { level: level.into(), ..self }
    }

    #[must_use]
    pub fn with_words(self, paragraphs: impl IntoIterator<Item = String>) -> Self {
        Self { words: paragraphs.into_iter().collect(), ..self }
    }

    /// The pencil marks of `cell` in plain digits, if it has any.
    pub fn marks_at(&self, cell: Cell) -> Option<String> {
        let (Figure::Candidates(marks), (least, most)) =
            (self.face(cell).figure, self.board.digits?)
        else {
            return None;
        };
        let digits = (least..=most).filter(|digit| marks >> (digit - least) & 1 == 1);
        Some(digits.map(|digit| digit.to_string()).collect::<Vec<_>>().join(" "))
    }

    pub(super) fn is_cell(&self, cell: Cell) -> bool {
        self.face(cell).ground != Ground::Hole
    }

    /// For each cell, a number for the cage or the piece that it is part of.
    pub(super) fn groups(&self) -> Vec<Option<usize>> {
        let piece = |(index, face): (usize, &Face)| match face.ground {
            Ground::Tile => Some(index),
            Ground::Block { .. } => self.faces.iter().position(|it| it.figure == face.figure),
            _ => None,
        };
        let mut groups: Vec<_> = self.faces.iter().enumerate().map(piece).collect();
        for (index, cage) in
            self.clues.iter().enumerate().filter(|it| it.1.look.style == Style::Cage)
        {
            cage.cells.iter().for_each(|&cell| groups[self.board.size.index(cell)] = Some(index));
        }
        groups
    }

    pub(super) fn faces(&self) -> &[Face] {
        &self.faces
    }

    /// The goal, as a picture of its own.
    pub(super) fn goal_picture(&self) -> Option<Self> {
        let board = Board { has_goal: false, ..self.board };
        (self.board.has_goal).then(|| Self {
            board,
            faces: self.goal.clone(),
            clues: Vec::new(),
            ..self.clone()
        })
    }
}

impl Scene for Picture {
    fn board(&self) -> Board {
        self.board
    }

    fn face(&self, cell: Cell) -> Face {
        self.faces[self.board.size.index(cell)]
    }

    fn region(&self, cell: Cell) -> u16 {
        self.regions[self.board.size.index(cell)]
    }

    fn goal(&self, cell: Cell) -> Face {
        self.goal[self.board.size.index(cell)]
    }

    fn clues(&self, visit: &mut dyn FnMut(&Clue<'_>)) {
        for clue in &self.clues {
            let cells = Cells::Listed(&clue.cells);
            visit(&Clue { cells, label: clue.label(), name: &clue.name, ..clue.look });
        }
    }

    fn color(&self, color: u8) -> Rgb {
        self.palette.get(usize::from(color)).copied().unwrap_or(Rgb::stock(color))
    }
}
