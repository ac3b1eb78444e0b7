//! The gallery of the manual, which is made from the shipped scripts.

use std::fmt::Write;

use gridlet::games::GAMES;
use gridlet::variant::shipped;
use roxmltree::{Document, Node};

use crate::support::{Sandbox, assert_current, project};

const INTRODUCTION: &str = "# Gallery

<!-- This page and its pictures are generated from `scripts/`. -->

Every shipped variant, with its whole script. Play one with `gridlet play NAME`, print it with
`gridlet generate NAME --format pdf`, or copy its script to [make your own](scripting.md).
";
/// Half a cell, which is room for a number that is centred on the drawing's edge.
const MARGIN: i32 = 500;

/// The points that an element of a drawing reaches.
fn points(element: Node<'_, '_>) -> Vec<[i32; 2]> {
    let number = |name| element.attribute(name).map(|text| text.parse::<i32>().unwrap());
    if let Some(list) = element.attribute("points") {
        let numbers: Vec<_> = list.split([' ', ',']).map(|it| it.parse().unwrap()).collect();
        return numbers.as_chunks().0.to_vec();
    }
    let [x, y] = [["x", "cx"], ["y", "cy"]].map(|names| names.into_iter().find_map(number));
    x.zip(y).map(Into::into).into_iter().collect()
}

/// The puzzle alone, cut from a printed page.
fn cut_out(page: &str) -> String {
    let document = Document::parse(page).unwrap();
    let drawings = document.root_element().children();
    let puzzle = drawings.max_by_key(|drawing| drawing.children().count()).unwrap();
    let points: Vec<_> = puzzle.children().flat_map(points).collect();
    let [(x, width), (y, height)] = [0, 1].map(|axis| {
        let values = points.iter().map(|point| point[axis]);
        let least = values.clone().min().unwrap() - MARGIN;
        (least, values.max().unwrap() + MARGIN - least)
    });
    let elements: String = puzzle.children().map(|element| &page[element.range()]).collect();
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"{x} {y} {width} {height}\" \
         font-family=\"sans-serif\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"white\"/>{elements}</svg>\n"
    )
}

#[test]
fn the_gallery_has_every_script() {
    let mut page = INTRODUCTION.to_owned();
    for game in GAMES.iter().map(|game| game.name) {
        write!(page, "\n## [{}{}]({game}.md)\n", game[..1].to_uppercase(), &game[1..]).unwrap();
        for (_, name) in shipped().filter(|(of, _)| of.name == game) {
            let script = std::fs::read_to_string(project(&format!("scripts/{game}/{name}.rhai")));
            let picture =
                format!(r#"<img src="gallery/{game}-{name}.svg" alt="{name}" width="260">"#);
            write!(page, "\n### {game}/{name}\n\n{picture}\n\n```rhai\n{}```\n", script.unwrap())
                .unwrap();
        }
    }
    assert_current("docs/gallery.md", &page);
}

#[test]
#[ignore = "long"]
fn long_the_gallery_has_a_picture_of_every_variant() {
    let sandbox = Sandbox::new();
    for (game, name) in shipped().map(|(game, name)| (game.name, name)) {
        let page = sandbox.run(&format!("generate {game}/{name} --seed 1 --format svg")).ok();
        assert_current(&format!("docs/gallery/{game}-{name}.svg"), &cut_out(&page.stdout));
    }
    assert_eq!(project("docs/gallery").read_dir().unwrap().count(), shipped().count());
}
