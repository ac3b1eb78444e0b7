//! Regular expressions over digits, as machines (Thompson's construction).

use std::iter::Peekable;
use std::str::Chars;

use anyhow::{Context, Result, bail, ensure};
use gridlet_core::sudoku::Digits;

use super::states::Machine;
use crate::games::sudoku::description::Description;

const MOST_NODES: usize = 20_000;
const MAX_DEPTH: usize = 64;

#[derive(Clone)]
enum Tree {
    Digits(Digits),
    Sequence(Vec<Tree>),
    Choice(Vec<Tree>),
    /// At least so many times, and perhaps at most so many.
    Repeat(Box<Tree>, usize, Option<usize>),
}

enum Node {
    End,
    /// Takes one of the digits, and goes on to that node.
    Take(Digits, usize),
    /// Goes on to any of these, without a digit.
    Fork(Vec<usize>),
}

pub struct Pattern {
    nodes: Vec<Node>,
    start: usize,
}

impl Pattern {
    /// Reads digits (`A` is 10), `.`, classes such as `[^1-3]`, groups, `|`, `*`, `+`, `?` and `{n,m}`.
    pub fn parse(text: &str, grid: &Description) -> Result<Self> {
        let text: String = text.split_whitespace().collect();
        let mut parser = Parser { rest: text.chars().peekable(), grid };
        let tree = parser.choice(0)?;
        ensure!(parser.rest.next().is_none(), "the pattern has a `)` too many");
        let mut pattern = Self { nodes: vec![Node::End], start: 0 };
        pattern.start = pattern.add(&tree, 0)?;
        Ok(pattern)
    }

    /// Adds the nodes that match `tree` and then go on to `next`, and returns the first.
    fn add(&mut self, tree: &Tree, next: usize) -> Result<usize> {
        ensure!(self.nodes.len() < MOST_NODES, "the pattern is too long");
        let node = match tree {
            Tree::Digits(digits) => Node::Take(*digits, next),
            Tree::Sequence(parts) => {
                Node::Fork(vec![parts.iter().try_rfold(next, |next, it| self.add(it, next))?])
            }
            Tree::Choice(options) => {
                Node::Fork(options.iter().map(|it| self.add(it, next)).collect::<Result<_>>()?)
            }
            Tree::Repeat(tree, least, most) => {
                let mut tail = next;
                for _ in *least..most.unwrap_or(least + 1) {
                    let fork = self.nodes.len();
                    self.nodes.push(Node::End);
                    let body = self.add(tree, if most.is_some() { tail } else { fork })?;
                    (self.nodes[fork], tail) = (Node::Fork(vec![body, next]), fork);
                }
                Node::Fork(vec![(0..*least).try_fold(tail, |next, _| self.add(tree, next))?])
            }
        };
        self.nodes.push(node);
        Ok(self.nodes.len() - 1)
    }

    /// The nodes that `node` comes to without a digit, forks aside.
    fn closure(&self, node: usize) -> Vec<usize> {
        let (mut seen, mut pending) = (std::collections::BTreeSet::new(), vec![node]);
        while let Some(node) = pending.pop() {
            if let (true, Node::Fork(next)) = (seen.insert(node), &self.nodes[node]) {
                pending.extend(next);
            }
        }
        seen.into_iter().filter(|&node| !matches!(self.nodes[node], Node::Fork(_))).collect()
    }
}

impl Machine for Pattern {
    type State = usize;

    fn starts(&self) -> Result<Vec<usize>> {
        Ok(self.closure(self.start))
    }

    fn step(&self, &node: &usize, digit: u8, _place: usize) -> Result<Vec<usize>> {
        Ok(match self.nodes[node] {
            Node::Take(digits, next) if digits.contains(digit) => self.closure(next),
            _ => Vec::new(),
        })
    }

    fn end(&self, &node: &usize) -> Result<Option<i32>> {
        Ok((node == 0).then_some(0))
    }
}

struct Parser<'a> {
    rest: Peekable<Chars<'a>>,
    grid: &'a Description,
}

impl Parser<'_> {
    fn eat(&mut self, wanted: char) -> bool {
        self.rest.next_if_eq(&wanted).is_some()
    }

    fn choice(&mut self, depth: usize) -> Result<Tree> {
        let mut options = vec![self.sequence(depth)?];
        while self.eat('|') {
            options.push(self.sequence(depth)?);
        }
        Ok(Tree::Choice(options))
    }

    fn sequence(&mut self, depth: usize) -> Result<Tree> {
        let mut parts = Vec::new();
        while let Some(symbol) = self.rest.next_if(|symbol| !"|)".contains(*symbol)) {
            let mut part = self.atom(symbol, depth)?;
            for depth in depth.. {
                ensure!(depth < MAX_DEPTH, "the pattern nests too deep");
                let Some((least, most)) = self.repetition()? else { break };
                part = Tree::Repeat(Box::new(part), least, most);
            }
            parts.push(part);
        }
        Ok(Tree::Sequence(parts))
    }

    fn atom(&mut self, symbol: char, depth: usize) -> Result<Tree> {
        let all: Digits = (1..=self.grid.geometry.digits).collect();
        Ok(match symbol {
            '.' => Tree::Digits(all),
            '(' => {
                ensure!(depth < MAX_DEPTH, "the pattern nests too deep");
                let group = self.choice(depth + 1)?;
                ensure!(self.eat(')'), "the pattern lacks a `)`");
                group
            }
            '[' => {
                let (is_negated, mut listed) = (self.eat('^'), Vec::new());
                while !self.eat(']') {
                    let from = self.next_digit()?;
                    listed.extend(from..=if self.eat('-') { self.next_digit()? } else { from });
                }
                let listed = Digits::from_iter(listed);
                Tree::Digits(if is_negated { all - listed } else { listed })
            }
            _ => Tree::Digits(Digits::of(self.digit(symbol)?)),
        })
    }

    fn repetition(&mut self) -> Result<Option<(usize, Option<usize>)>> {
        Ok(Some(match self.rest.next_if(|symbol| "*+?{".contains(*symbol)) {
            None => return Ok(None),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => {
                let least = self.count().context("`{` is not followed by a count")?;
                let most = if self.eat(',') { self.count() } else { Some(least) };
                if !self.eat('}') || most.is_some_and(|most| most < least) {
                    bail!("a repetition is written `{{2}}`, `{{2,}}` or `{{2,5}}`");
                }
                (least, most)
            }
        }))
    }

    fn count(&mut self) -> Option<usize> {
        let digits: String =
            std::iter::from_fn(|| self.rest.next_if(char::is_ascii_digit)).collect();
        digits.parse::<u16>().ok().map(usize::from)
    }

    fn next_digit(&mut self) -> Result<u8> {
        let symbol = self.rest.next().context("the pattern lacks a `]`")?;
        self.digit(symbol)
    }

    fn digit(&self, symbol: char) -> Result<u8> {
        let number =
            symbol.to_digit(36).with_context(|| format!("the pattern has a stray `{symbol}`"))?;
        self.grid.digit(number.into())
    }
}
