//! A deduction with all that it takes to show it.

use gridlet_core::Cell;
use gridlet_core::sudoku::{
    Constraint, Contradiction, Deducer, Deduction, Digits, Ground, House, Link, Reason, Regions,
    View,
};
use serde_json::{Value, json};

pub struct Lesson<'a> {
    pub view: View<'a>,
    pub deduction: Deduction,
    pub links: Vec<Link>,
    /// Whether the puzzle has just one solution.
    pub is_unique: bool,
    /// The candidates of each of the deduction's cells.
    pub marks: Vec<Digits>,
}

impl<'a> Lesson<'a> {
    /// `deduction` is the last that `deducer` gave.
    pub fn new<const SIDE: usize, const BLOCKS: usize, const ROOM: usize>(
        view: View<'a>,
        deduction: Deduction,
        deducer: &mut Deducer<'_, SIDE, BLOCKS, ROOM>,
    ) -> Self {
        let mut links = Vec::new();
        deducer.links(|link| links.push(link));
        let marks = deduction.cells().map(|cell| deducer.candidates(cell)).collect();
        Self { view, deduction, links, is_unique: deducer.is_unique(), marks }
    }

    pub fn is_mistake(&self) -> bool {
        matches!(self.deduction.reason(), Reason::WrongDigit | Reason::WrongMark)
    }

    /// The technique's name or, for a rule of the variant, its label.
    pub fn name(&self) -> &'a str {
        match self.deduction.reason() {
            Reason::Rule(index) | Reason::Cage(index) => self.constraint(index).kind().label(),
            technique => technique.name(),
        }
    }

    pub fn constraint(&self, index: u16) -> Constraint<'a> {
        self.view.constraints().nth(index.into()).expect("the deduction is about this view")
    }

    /// The box or region of a cell, or without those its row.
    pub fn home(&self, cell: Cell) -> House {
        let regions = self.view.regions();
        regions.map_or(House::Row(cell.row), |map| House::Region(map[self.view.size().index(cell)]))
    }

    pub fn has_boxes(&self) -> bool {
        matches!(self.view.rules().regions(), Regions::Boxes(_))
    }

    pub fn cells_of(&self, house: House) -> Vec<Cell> {
        let cells = self.view.size().cells();
        match house {
            House::Row(row) => cells.filter(|cell| cell.row == row).collect(),
            House::Column(column) => cells.filter(|cell| cell.column == column).collect(),
            House::Rule(index) => self.constraint(index).cells().collect(),
            _ => cells.filter(|&cell| self.home(cell) == house).collect(),
        }
    }

    /// The houses to look at first, which do not give the answer away.
    pub fn first_houses(&self) -> Vec<House> {
        let houses = self.deduction.houses().iter().copied();
        match self.deduction.reason() {
            Reason::WrongDigit | Reason::WrongMark | Reason::NakedSingle | Reason::Trial => {
                self.deduction.cells().map(|cell| self.home(cell)).collect()
            }
            Reason::Pointing | Reason::Claiming => houses.take(1).collect(),
            Reason::Fish(size) => houses.take(size.into()).collect(),
            Reason::UniqueRectangle(_) | Reason::XyWing | Reason::XyzWing | Reason::Wing(_) => {
                Vec::new()
            }
            _ if self.deduction.contradiction().is_some() && houses.len() != 2 => Vec::new(),
            _ => houses.collect(),
        }
    }

    /// Where to look.
    pub fn area(&self) -> Vec<Cell> {
        match self.first_houses() {
            houses if houses.is_empty() => self.pattern(),
            houses => houses.into_iter().flat_map(|house| self.cells_of(house)).collect(),
        }
    }

    /// The cells that the technique is about.
    pub fn pattern(&self) -> Vec<Cell> {
        match self.deduction.reason() {
            Reason::HiddenSingle => self.area(),
            Reason::Rule(index) => self.constraint(index).cells().collect(),
            _ if self.links.is_empty() => self.deduction.cells().collect(),
            _ => self.links.iter().map(|link| link.cell).collect(),
        }
    }

    /// The cells that the conclusion is about.
    pub fn targets(&self) -> Vec<Cell> {
        match self.deduction.to_move() {
            Some(_) => self.deduction.cells().take(1).collect(),
            None => self.deduction.removals().map(|(cell, _)| cell).collect(),
        }
    }

    /// Whether it may need a candidate to be gone that `earlier` removed.
    pub fn relies_on(&self, earlier: &Self) -> bool {
        let mut cells = self.pattern();
        let mut houses = self.deduction.houses().to_vec();
        for link in &self.links {
            match link.ground {
                Ground::LastPlace(house) => houses.push(house),
                Ground::Rule(index) => cells.extend(self.constraint(index).cells()),
                _ => {}
            }
        }
        match (self.deduction.reason(), self.deduction.contradiction()) {
            (_, Some(Contradiction::NoPlace(house, _))) => houses.push(house),
            (Reason::HiddenSingle, _) => cells.clear(),
            (Reason::RuleNeeds(index), _) | (_, Some(Contradiction::Rule(index))) => {
                cells.extend(self.constraint(index).cells());
            }
            // It rests on every candidate of the grid.
            (Reason::Grave, _) => return true,
            _ => {}
        }
        let around: Vec<_> = houses.into_iter().flat_map(|house| self.cells_of(house)).collect();
        let used = self.links.iter().map(|link| link.digit).chain(self.deduction.digits().iter());
        let used: Digits = used.collect();
        earlier.deduction.removals().any(|(cell, digits)| {
            cells.contains(&cell) || around.contains(&cell) && digits.bits() & used.bits() != 0
        })
    }

    pub fn json(&self) -> Value {
        let removal = |(cell, digits): (Cell, Digits)| {
            let digits: Value = digits.iter().collect();
            json!({ "cell": cell.to_string(), "digits": digits })
        };
        let placement =
            |(cell, digit): (Cell, u8)| json!({ "cell": cell.to_string(), "digit": digit });
        let mut cells =
            if self.links.is_empty() { self.deduction.cells().collect() } else { self.pattern() };
        cells.sort_unstable();
        cells.dedup();
        json!({
            "reason": self.name(),
            "rating": super::number(self.deduction.rating()),
            "cells": cells.iter().map(Cell::to_string).collect::<Value>(),
            "places": self.deduction.placement().map(placement),
            "removes": self.deduction.removals().map(removal).collect::<Value>(),
            "text": self.in_full(),
        })
    }
}
