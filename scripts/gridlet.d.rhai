// The functions of gridlet, for editors. `gridlet definitions` prints this file.

module static;

/// A shipped variant, or a script in or below this script's folder.
fn variant(name: String) -> Variant;

/// The same, with values for its parameters.
fn variant(name: String, parameters: Map) -> Variant;

/// The value that `--param` or `variant` gave this script, or else `fallback`.
fn param(name: String, fallback: ?) -> ?;

/// The rules in words, for `help` and `games`.
fn about(variant: Variant, text: String) -> Variant;

/// The rules of both. Settings on which they disagree are refused.
fn and(variant: Variant, other: Variant) -> Variant;

/// The number of columns that the variant has so far.
fn get width(variant: Variant) -> int;

/// The number of rows that the variant has so far.
fn get height(variant: Variant) -> int;

/// Starts a game, given a name, a path, an ID or a variant; given a game, another like it.
fn new_game(game: ?) -> Game;

/// The same, with the options of `new`: `#{ size: "16x16", seed: 7 }`.
fn new_game(game: ?, options: Map) -> Game;

/// Starts the puzzle in a file.
fn load_game(game: ?, file: String) -> Game;

/// The same, with the options of `load`.
fn load_game(game: ?, file: String, options: Map) -> Game;

/// Opens a save.
fn restore_game(file: String) -> Game;

/// Opens the game that was left last.
fn resume_game() -> Game;

/// The games and variants, each a map of `name`, `game` and `about`.
fn games() -> Array;

/// The best times, in seconds.
fn times() -> Map;

/// For each kind of game, the numbers that `stats` shows.
fn stats() -> Map;

/// What `help WORD` says.
fn help(word: String) -> String;

/// One cell of `board`.
fn at(game: Game, row: int, column: int) -> ?;

/// The moves that the rules allow; outside a hook, only those that the hooks allow too.
fn legal_moves(game: Game) -> Array;

/// Makes a move, given as a move, as its command, or as a map of `kind`, `row`, `column` and `value`.
fn play(game: Game, m: ?);

/// Opens the game on the full screen.
fn play(game: Game);

/// An independent copy. Plain assignment shares the game.
fn copy(game: Game) -> Game;

/// "playing", "won", "lost" or "draw".
fn get state(game: Game) -> ?;

/// "black", "white" or `()`.
fn get winner(game: Game) -> ?;

/// The score, or `()` in a game without one.
fn get score(game: Game) -> ?;

/// The number of columns.
fn get width(game: Game) -> ?;

/// The number of rows.
fn get height(game: Game) -> ?;

/// The player's view: an array of rows, top row first.
fn get board(game: Game) -> ?;

/// The moves on the board, oldest first.
fn get history(game: Game) -> ?;

/// The state of the variant's hooks.
fn get memory(game: Game) -> ?;

/// Its command word.
fn get kind(m: Move) -> ?;

/// Its row, from 1, or `()`.
fn get row(m: Move) -> ?;

/// Its column, from 1, or `()`.
fn get column(m: Move) -> ?;

/// Its digit, colour or tile, or `()`.
fn get value(m: Move) -> ?;

/// "black", "white" or `()`.
fn get player(m: Move) -> ?;

/// The command that makes it.
fn get text(m: Move) -> ?;

/// `|game, move|`, before each move. A text refuses the move; `()` allows it.
fn forbid(variant: Variant, hook: ?) -> Variant;

/// The first value of `game.memory`: numbers, texts, arrays and maps. Undo and saves carry it.
fn memory(variant: Variant, start: ?) -> Variant;

/// `|game, move|`, after each move. It returns the new memory, or `()` to keep the old.
fn after_move(variant: Variant, hook: ?) -> Variant;

/// `|game|` returns the score, a whole number.
fn score(variant: Variant, hook: ?) -> Variant;

/// `|game|` returns "won", "lost", "draw", "black" or "white" to end the game; `()` leaves it to the rules.
fn outcome(variant: Variant, hook: ?) -> Variant;

/// Show the board.
fn show(game: Game) -> ?;

/// Judge the position.
fn check(game: Game) -> ?;

/// Get advice; ask again for more of it. In gomoku, a count lists the best moves.
fn hint(game: Game) -> ?;

/// Let the computer finish the game. `undo` takes that back.
fn solve(game: Game) -> ?;

/// Take back the last turn.
fn undo(game: Game) -> ?;

/// Play an undone turn again.
fn redo(game: Game) -> ?;

/// Go back to the start of this puzzle. `undo` takes that back.
fn restart(game: Game) -> ?;

/// Rate the puzzle's difficulty.
fn rate(game: Game) -> ?;

/// In sudoku, show each cell's true candidates, the givens and clues that could go, and where two solutions differ.
fn analyze(game: Game) -> ?;

/// In gomoku, name the moves so far that lost or threw away a win, and better ones.
fn review(game: Game) -> ?;

/// Give the rules of the game in progress.
fn rules(game: Game) -> ?;

/// Show the puzzle's ID, which `new` accepts.
fn id(game: Game) -> ?;

/// Write the puzzle to a file, as `gridlet convert` would. Only `--force` replaces a file.
fn write(game: Game, file: ?, format: ?) -> ?;

/// Draw the game as it stands, marks and all, as SVG or, for a name in .pdf, as PDF. Only `--force` replaces a file.
fn draw(game: Game, file: ?) -> ?;

/// Save the game, with its rules and history. Only `--force` replaces a file that is not a save.
fn save(game: Game, file: ?) -> ?;

/// Fill cells to uncover a picture. The numbers beside each row and above each column are the lengths of its runs of filled cells, in order, with at least one blank between two runs of one colour; a ? is a run of any length. You win when the filled cells fit every clue. Crosses only help you remember the blanks.
fn nonogram() -> Variant;

/// nonogram: Fix the size of the board.
fn size(variant: Variant, width: ?, height: ?) -> Variant;

/// nonogram: Fix the size of a square board.
fn size(variant: Variant, side: ?) -> Variant;

/// nonogram: Ask for at least so many blanks between two runs of one colour.
fn gap(variant: Variant, blanks: ?) -> Variant;

/// nonogram: Draw generated pictures with up to so many colours, from 1 to 16.
fn colors(variant: Variant, count: ?) -> Variant;

/// nonogram: Draw generated pictures with a symmetry: "left-right", "top-bottom", "half-turn", "quarter-turn", "diagonal" or "full". Several add up.
fn symmetry(variant: Variant, kind: ?) -> Variant;

/// nonogram: Show ? for the length of each run for which the closure is true. A run has `length`, `line` ("row" or "column"), `first` and `last`.
fn hide(variant: Variant, test: ?) -> Variant;

/// nonogram: Hide only this share of the lengths that `hide` chose, at random; without `hide`, of all lengths.
fn hide_share(variant: Variant, percent: ?) -> Variant;

/// nonogram: Have each generated puzzle give away so many cells, where they help most.
fn reveal(variant: Variant, count: ?) -> Variant;

/// nonogram: End the game at so many wrong marks.
fn lives(variant: Variant, count: ?) -> Variant;

/// nonogram: Keep a score. The map may hold `start`, `right` (paid once a cell), `wrong` (usually negative) and `win`.
fn points(variant: Variant, values: ?) -> Variant;

/// nonogram: Carry the puzzle of a picture: text with # for filled and . for blank, an array of rows, or a closure of the row and the column. Colours are 1 to 9, or a to p.
fn picture(variant: Variant, art: ?) -> Variant;

/// nonogram: Carry the puzzle with these clues: arrays of lengths, or texts such as "3 ? 2b".
fn clues(variant: Variant, rows: ?, columns: ?) -> Variant;

/// nonogram: Give cells of the script's puzzle away: a list of cells of its picture, or text with # for filled, x for blank and . for open.
fn givens(variant: Variant, cells: ?) -> Variant;

/// nonogram: Fill a cell, or a range such as r4c2-r4c7. A colour is its letter or its number.
fn fill(game: Game, row: ?, column: ?) -> ?;

/// nonogram: Mark a cell, or a range, as blank.
fn cross(game: Game, row: ?, column: ?) -> ?;

/// nonogram: Take away the mark in a cell, or in a range.
fn erase(game: Game, row: ?, column: ?) -> ?;

/// nonogram: List the clues, and say which are finished or broken.
fn clues(game: Game) -> ?;

/// nonogram: Show the score of the challenge, or of a variant that keeps one.
fn score(game: Game) -> ?;

/// Slide the tiles into order. A tile beside the blank can slide into it; `up` moves the tile below the blank upward. The goal is shown beside the board.
fn slide() -> Variant;

/// slide: Fix the size of the board.
fn size(variant: Variant, width: ?, height: ?) -> Variant;

/// slide: Fix the size of a square board.
fn size(variant: Variant, side: ?) -> Variant;

/// slide: Set the size for when neither a file nor `--size` gives one.
fn default_size(variant: Variant, width: ?, height: ?) -> Variant;

/// slide: Set the goal: an array of rows, a text such as "1 2 / 3 0", or a closure `|width, height|` that returns one. 0 is a blank, "#" is a wall, and tiles with the same number are interchangeable.
fn goal(variant: Variant, grid: ?) -> Variant;

/// slide: Set the position to start from, written as a goal is.
fn givens(variant: Variant, grid: ?) -> Variant;

/// slide: Join opposite edges, which makes a torus.
fn wrap(variant: Variant) -> Variant;

/// slide: Join the ends of the "rows" or of the "columns", which makes a cylinder.
fn wrap(variant: Variant, lines: ?) -> Variant;

/// slide: Close cells: an array of them, or a closure `|width, height|` that returns one.
fn walls(variant: Variant, cells: ?) -> Variant;

/// slide: Let a tile move if it is at one of these offsets from a blank, as `[rows down, columns right]`, or at the reverse of one. They replace the usual four.
fn neighbors(variant: Variant, offsets: ?) -> Variant;

/// slide: Close the edge between two neighbors.
fn fence(variant: Variant, cell: ?, other: ?) -> Variant;

/// slide: Close the edge between two neighbors to every block but the target.
fn gate(variant: Variant, cell: ?, other: ?) -> Variant;

/// slide: Let only the target into these cells: an array, or a closure `|width, height|` that returns one.
fn gate(variant: Variant, cells: ?) -> Variant;

/// slide: Make the tiles with these numbers interchangeable. All show the first number.
fn equal(variant: Variant, tiles: ?) -> Variant;

/// slide: Take out the highest tiles until there are this many blanks.
fn blanks(variant: Variant, count: ?) -> Variant;

/// slide: Fill the blank, and make a move turn a whole row or column by one cell. Tiles hop over walls.
fn rotate(variant: Variant) -> Variant;

/// slide: Rotate only the listed rows and columns.
fn rotate(variant: Variant, rows: ?, columns: ?) -> Variant;

/// slide: Set out blocks, as rows of letters with `.` for a blank. Cells with the same letter move as one.
fn blocks(variant: Variant, layout: ?) -> Variant;

/// slide: Name a block, and the cell that its top left corner must reach. Without any, the largest block must reach the middle of the bottom edge.
fn target(variant: Variant, block: ?, cell: ?) -> Variant;

/// slide: Set what one move of a block is: any path ("moves", the default), any distance in one direction ("straight"), or one cell ("steps").
fn metric(variant: Variant, name: ?) -> Variant;

/// slide: Let a block that is one cell thick move only along its length, like a car.
fn lengthwise(variant: Variant) -> Variant;

/// slide: Make the blocks the cars of Rush Hour: straight, and moving lengthwise. In a layout, `x` is a wall and `o` a blank. Without a `target`, the red car must reach the right edge. `generate` designs new layouts.
fn cars(variant: Variant) -> Variant;

/// slide: Move the tile below the blank upward; a number repeats it. Where that could be several, name the tile, block, cell or turning column.
fn up(game: Game) -> ?;

/// slide: Move the tile above the blank downward; otherwise as `up`.
fn down(game: Game) -> ?;

/// slide: Move the tile on the blank's right to the left; otherwise as `up`.
fn left(game: Game) -> ?;

/// slide: Move the tile on the blank's left to the right; otherwise as `up`.
fn right(game: Game) -> ?;

/// slide: Slide a tile, and those between it and the blank. Ways are letters with counts, as `ULDR` or `U2R3`; after a tile, block or cell, they move that one.
fn move(game: Game, tile: ?, : ?, ways: ?, : ?, tile: ?, ways: ?, : ?, tile: ?, to: ?, row: ?, column: ?, : ?) -> ?;

/// slide: Count the positions at each distance from the goal, if they fit in memory.
fn depths(game: Game) -> ?;

/// Fill the grid so that each row, column and box holds every digit once. The givens cannot be changed. A digit that clashes is accepted, and shown as a conflict.
fn sudoku() -> Variant;

/// sudoku: Set the number of rows and of columns.
fn size(variant: Variant, side: ?) -> Variant;

/// sudoku: Set the size of the grid.
fn size(variant: Variant, width: ?, height: ?) -> Variant;

/// sudoku: Set the size of the grid, up to 32 by 32. The digits are as many as its longer side, unless `digits` says otherwise.
fn grid(variant: Variant, width: ?, height: ?) -> Variant;

/// sudoku: Set the size for when neither a file nor `--size` gives one.
fn default_size(variant: Variant, width: ?, height: ?) -> Variant;

/// sudoku: Set the digits: a range of up to 16 numbers, which may start at 0.
fn digits(variant: Variant, range: ?) -> Variant;

/// sudoku: Leave out the rule for rows and columns, and the boxes unless a block asks for them.
fn no_houses(variant: Variant) -> Variant;

/// sudoku: Take cells out of the grid: those listed, or those of which `|row, column|` is true.
fn holes(variant: Variant, cells: ?) -> Variant;

/// sudoku: Add a hidden cell for each cell, which constraints may name as `name.r1c2`, but no player fills.
fn hidden(variant: Variant, name: ?) -> Variant;

/// sudoku: Add so many hidden cells, from `name.1` on.
fn hidden(variant: Variant, name: ?, count: ?) -> Variant;

/// sudoku: Add a grid of hidden cells.
fn hidden(variant: Variant, name: ?, width: ?, height: ?) -> Variant;

/// sudoku: Have the solver find regions, joined by their sides, whose digits differ. The hidden cells `name` label them. Those of `name_right`, `name_below`, `name_falling` and `name_rising` hold the second digit where two cells that touch that way are in the same one.
fn partition(variant: Variant, name: ?) -> Variant;

/// sudoku: The same, for regions of so many cells.
fn partition(variant: Variant, name: ?, size: ?) -> Variant;

/// sudoku: Set the shape of a box.
fn boxes(variant: Variant, width: ?, height: ?) -> Variant;

/// sudoku: Put irregular regions in place of boxes: a text with one symbol for each cell, or rows of numbers.
fn regions(variant: Variant, map: ?) -> Variant;

/// sudoku: Give each puzzle regions of its own, which the generator draws.
fn jigsaw(variant: Variant) -> Variant;

/// sudoku: Leave out the boxes, so that only rows and columns hold each digit once.
fn no_boxes(variant: Variant) -> Variant;

/// sudoku: Carry a puzzle: a text with `.` for an empty cell, or rows of numbers. "" is an empty grid.
fn givens(variant: Variant, digits: ?) -> Variant;

/// sudoku: Allow only these digits in the cells.
fn candidates(variant: Variant, cells: ?, digits: ?) -> Variant;

/// sudoku: Make the digits of the cells differ.
fn distinct(variant: Variant, cells: ?) -> Variant;

/// sudoku: Require `holds(a, b)` of the digits of two cells.
fn relate(variant: Variant, first: ?, second: ?, holds: ?) -> Variant;

/// sudoku: Require `holds(a, b)` of each digit along the cells and the next.
fn relate(variant: Variant, cells: ?, holds: ?) -> Variant;

/// sudoku: Require `holds(a, b)` of the digit in every cell and the digit at each offset from it.
fn relate_all(variant: Variant, offsets: ?, holds: ?) -> Variant;

/// sudoku: Make the digits, which may repeat, add up to the total.
fn sum(variant: Variant, cells: ?, total: ?) -> Variant;

/// sudoku: Make the digits, each times its weight, add up to the total. The last weight stands for all further cells.
fn sum(variant: Variant, cells: ?, weights: ?, total: ?) -> Variant;

/// sudoku: Make the digits differ and add up to the total.
fn cage(variant: Variant, cells: ?, total: ?) -> Variant;

/// sudoku: Make the digits differ, and require `holds(digits)` of them in rising order.
fn digit_set(variant: Variant, cells: ?, holds: ?) -> Variant;

/// sudoku: Make the digits differ, and those between the lowest digit of the grid and the highest add up to the total.
fn sandwich(variant: Variant, cells: ?, total: ?) -> Variant;

/// sudoku: The same, between the two digits of `ends`.
fn sandwich(variant: Variant, cells: ?, total: ?, ends: ?) -> Variant;

/// sudoku: Require a state machine to accept the digits in order: `#{ start, step: |state, digit| .., accept: |state| .. }`. A step to `()` rejects. A third parameter of `step` gives the cell. A regular expression serves as a machine too.
fn line(variant: Variant, cells: ?, machine: ?) -> Variant;

/// sudoku: Require a machine that has a `value` to end with this one.
fn line(variant: Variant, cells: ?, machine: ?, value: ?) -> Variant;

/// sudoku: Make so many of the cells hold one of the digits: a number, a range or an array.
fn count(variant: Variant, cells: ?, digits: ?, number: ?) -> Variant;

/// sudoku: Require `holds(digit, count)` of how often each digit occurs in the cells.
fn tally(variant: Variant, cells: ?, holds: ?) -> Variant;

/// sudoku: Make two sets of cells hold the same digits, each as often.
fn same_digits(variant: Variant, cells: ?, others: ?) -> Variant;

/// sudoku: Make the digit in `counter` the number of different digits in the cells.
fn count_digits(variant: Variant, cells: ?, counter: ?) -> Variant;

/// sudoku: Make the cells that hold these digits join by their sides, unless there are none.
fn connected(variant: Variant, digits: ?) -> Variant;

/// sudoku: The same among some cells, which may be hidden ones of one name.
fn connected(variant: Variant, cells: ?, digits: ?) -> Variant;

/// sudoku: Require at least one of the variants in the array, which have only constraints. An array within it stands for all its variants together.
fn either(variant: Variant, branches: ?) -> Variant;

/// sudoku: Add the constraints that `make(board)` returns, as a variant or an array of them. The board has `width`, `height`, `lowest`, `highest`, `digits`, `cells` and `regions`.
fn rules(variant: Variant, make: ?) -> Variant;

/// sudoku: The same, for a rule of the whole grid, of which a key gives only the label.
fn rules(variant: Variant, label: ?, make: ?) -> Variant;

/// sudoku: Name the constraint that was added last, for hints and the key.
fn label(variant: Variant, text: ?) -> Variant;

/// sudoku: Draw the constraint that was added last as: hidden, cage, line, directed line, ringed line, thermometer, arrow, pill of 2, pill of 3, white dot, black dot, outside, shade, circle, square, or one letter.
fn style(variant: Variant, name: ?) -> Variant;

/// sudoku: Declare a kind of clue that the generator places: a map of `label`, `shape`, `style`, `length`, `count`, `all_given`, and its rule.
fn clues(variant: Variant, kind: ?) -> Variant;

/// sudoku: Fix a clue to these cells. Its kind is such a map, or the label of one that `clues` declared.
fn clue(variant: Variant, kind: ?, cells: ?) -> Variant;

/// sudoku: Fix a clue that shows a number to these cells.
fn clue(variant: Variant, kind: ?, cells: ?, value: ?) -> Variant;

/// sudoku: Write a digit. One that clashes is accepted, and shown as a conflict.
fn set(game: Game, row: ?, column: ?, digit: ?) -> ?;

/// sudoku: Remove a cell's digit or, if it has none, its pencil marks.
fn erase(game: Game, row: ?, column: ?) -> ?;

/// sudoku: Add pencil marks to a cell, or remove those that it has already.
fn note(game: Game, row: ?, column: ?, digits: ?) -> ?;

/// sudoku: Mark every cell's candidates and keep them up, mark them once, or clear all marks.
fn notes(game: Game) -> ?;

/// sudoku: List the digits that can go in a cell without a conflict.
fn candidates(game: Game, row: ?, column: ?) -> ?;

/// sudoku: Say whether a digit can go in a cell without a conflict.
fn allows(game: Game, row: ?, column: ?, digit: ?) -> ?;

/// sudoku: List the cages, lines, dots and other constraints, with their cells.
fn clues(game: Game) -> ?;

/// sudoku: Write the true digit in a cell, or in the one that the hint is about.
fn answer(game: Game) -> ?;

/// Open every cell that is not a mine. An open cell shows how many of the eight around it are mines. The first click is safe, and deduction alone clears the board from there.
fn mines() -> Variant;

/// mines: Fix the size of the board.
fn size(variant: Variant, width: ?, height: ?) -> Variant;

/// mines: Fix the size of a square board.
fn size(variant: Variant, side: ?) -> Variant;

/// mines: Set the size for when `--size` names none.
fn default_size(variant: Variant, width: ?, height: ?) -> Variant;

/// mines: Set the number of mines for when `--mines` names none. It is for the size set so far; other sizes get the same density.
fn mines(variant: Variant, count: ?) -> Variant;

/// mines: Allow only numbers of mines that are a multiple of `step`.
fn mines_multiple(variant: Variant, step: ?) -> Variant;

/// mines: Set the cells that a clue counts: an array of `[rows down, columns right]`, or a closure `|row, column|` that returns offsets or cell names for each cell.
fn neighbors(variant: Variant, offsets: ?) -> Variant;

/// mines: Set the cells that a clue counts, for a block of `[width, height]` that repeats.
fn neighbors(variant: Variant, closure: ?, period: ?) -> Variant;

/// mines: Join opposite edges, making a torus.
fn wrap(variant: Variant) -> Variant;

/// mines: Join the ends of the "rows" or of the "columns", which makes a cylinder.
fn wrap(variant: Variant, lines: ?) -> Variant;

/// mines: Draw rows 2, 4, 6... half a cell to the right, as hexagons.
fn hex_rows(variant: Variant) -> Variant;

/// mines: Draw the cells as triangles, of which the first points up.
fn triangles(variant: Variant) -> Variant;

/// mines: Take cells out of the board: an array of cells, or a closure `|row, column|` that is true for a hole.
fn holes(variant: Variant, cells: ?) -> Variant;

/// mines: Set what a mine adds to the clues that see it: a closure `|row, column|` that returns a whole number, which may be 0 or negative. The total of mines counts each as one.
fn weights(variant: Variant, weight: ?) -> Variant;

/// mines: Set what a mine adds, for a block of `[width, height]` that repeats.
fn weights(variant: Variant, weight: ?, period: ?) -> Variant;

/// mines: Set what a cell may show: a closure `|count|` that returns a number, or an array of which the puzzle picks one. Negatives are dropped.
fn clue(variant: Variant, shows: ?) -> Variant;

/// mines: Make a clue depend on which neighbours are mines: a closure `|m|` that returns a number or a text. `m` has 1 for a mine and 0 otherwise, in the order of the offsets. Off the board is 0.
fn pattern_clue(variant: Variant, shows: ?) -> Variant;

/// mines: Make a clue count its own cell, and the safe cells in each direction up to the first mine. A direction is `[rows down, columns right]`.
fn sight(variant: Variant, directions: ?) -> Variant;

/// mines: Show `?` in place of this share of the numbers.
fn hidden(variant: Variant, percent: ?) -> Variant;

/// mines: Say what a number means, in words that hints put after "Here".
fn meaning(variant: Variant, text: ?) -> Variant;

/// mines: Make a closure `|m|` hold at every cell. `m` has 1 for a mine and 0 otherwise, in the order of the offsets. Off the board is 0.
fn pattern(variant: Variant, offsets: ?, holds: ?) -> Variant;

/// mines: Make a closure hold at every cell, with a sentence for hints to quote.
fn pattern(variant: Variant, offsets: ?, holds: ?, label: ?) -> Variant;

/// mines: Join all the "mines", or all the "safe" cells, by their sides.
fn connected(variant: Variant, cells: ?) -> Variant;

/// mines: Join them as a map says: `diagonal` by their corners too, and `edge` each to the edge of the board in place of each other. Hints quote its `label`.
fn connected(variant: Variant, cells: ?, options: ?) -> Variant;

/// mines: Limit the mines in a shape: offsets, which apply wherever they fit; cell names; "rows"; or "columns". `mines` is a number, an array or range of them, a closure `|mines|` that is true for those allowed, or "equal" for rows and columns.
fn limit(variant: Variant, shape: ?, mines: ?) -> Variant;

/// mines: Limit the mines in a shape, with a sentence for hints to quote.
fn limit(variant: Variant, shape: ?, mines: ?, label: ?) -> Variant;

/// mines: Give the script a puzzle of its own: rows of `.` and `*`, or of a position's numbers and `?`, with spaces between the rows.
fn givens(variant: Variant, map: ?) -> Variant;

/// mines: Name the cell to open first in the script's own puzzle.
fn start(variant: Variant, cell: ?) -> Variant;

/// mines: Open a cell. A cell with no mine around it opens its neighbours too.
fn open(game: Game, row: ?, column: ?) -> ?;

/// mines: Put a flag on a covered cell, or take it off.
fn flag(game: Game, row: ?, column: ?) -> ?;

/// mines: Open the other neighbours of a number that has all its flags.
fn chord(game: Game, row: ?, column: ?) -> ?;

/// mines: Put a question mark on a covered cell, or take it off. It is only a reminder.
fn unsure(game: Game, row: ?, column: ?) -> ?;

/// mines: Show each covered cell's exact chance of being a mine, as a heat map.
fn odds(game: Game) -> ?;

/// Be the first to get five stones in a row. Black (X) and white (O) take turns to place a stone on an empty point. Five or more along a row, a column or a diagonal win, and a full board is a draw.
fn gomoku() -> Variant;

/// gomoku: Fix the board, at up to 26x26.
fn size(variant: Variant, width: ?, height: ?) -> Variant;

/// gomoku: Fix a square board.
fn size(variant: Variant, side: ?) -> Variant;

/// gomoku: Say which runs win. The closure gets a run with `length`, `blocked` (the ends that touch an opposing stone), `player`, `direction` and `diagonal`.
fn wins(variant: Variant, predicate: ?) -> Variant;

/// gomoku: As `wins`, but give way to `wins` and `renju`, so that the variant combines with others.
fn default_wins(variant: Variant, predicate: ?) -> Variant;

/// gomoku: Say which runs lose for their maker, unless the same stone wins.
fn loses(variant: Variant, predicate: ?) -> Variant;

/// gomoku: Make a shape of `[rows down, columns right]` win, anywhere but not turned. Repeat it for more.
fn wins_shape(variant: Variant, offsets: ?) -> Variant;

/// gomoku: Make a shape lose, unless the same stone wins.
fn loses_shape(variant: Variant, offsets: ?) -> Variant;

/// gomoku: Let "black" or "white" win when no point is left.
fn full_board_wins(variant: Variant, player: ?) -> Variant;

/// gomoku: Say whose stones a player places: "own"; "one" colour for both; or "either", chosen with each stone. With the last two, a run counts for whoever completes it.
fn colors(variant: Variant, choice: ?) -> Variant;

/// gomoku: Make the points hexagons, with every second row set half a point to the right.
fn hexagonal(variant: Variant) -> Variant;

/// gomoku: Forbid both players two open threes with one stone.
fn no_double_three(variant: Variant) -> Variant;

/// gomoku: Exchange what wins and what loses.
fn misere(variant: Variant) -> Variant;

/// gomoku: Make stones fall down their column.
fn gravity(variant: Variant) -> Variant;

/// gomoku: Join opposite edges.
fn wrap(variant: Variant) -> Variant;

/// gomoku: Join one pair of edges, so that "horizontal" or "vertical" lines go round.
fn wrap(variant: Variant, direction: ?) -> Variant;

/// gomoku: Make black need exactly five, and forbid it an overline, two fours or two threes.
fn renju(variant: Variant) -> Variant;

/// gomoku: Open the game with Swap2.
fn swap2(variant: Variant) -> Variant;

/// gomoku: Close points to both players: a list, or a closure of the row and the column.
fn blocked(variant: Variant, cells: ?) -> Variant;

/// gomoku: Set the stones of every turn, from 1 to 8.
fn stones_per_turn(variant: Variant, count: ?) -> Variant;

/// gomoku: Set them apart for the first turn.
fn stones_per_turn(variant: Variant, first: ?, later: ?) -> Variant;

/// gomoku: Let a stone capture each row of exactly this many opposing stones that it brackets with another of its colour.
fn captures(variant: Variant, length: ?) -> Variant;

/// gomoku: Make capturing so many a win.
fn capture_goal(variant: Variant, stones: ?) -> Variant;

/// gomoku: Keep one of the first four stones at a distance from the centre, in king's moves: `#{ least: 3 }`, `#{ most: 0 }` or both.
fn opening(variant: Variant, stone: ?, distance: ?) -> Variant;

/// gomoku: Start from a position: a list of moves, or a grid of `. X O` with `/` between rows.
fn givens(variant: Variant, position: ?) -> Variant;

/// gomoku: Place a stone. Under gravity, a column is enough. Where you choose its colour, add x or o.
fn place(game: Game, row: ?, column: ?) -> ?;

/// gomoku: Let the computer take this turn.
fn ai(game: Game) -> ?;

/// gomoku: In Swap2, choose to play black or white.
fn take(game: Game, color: ?) -> ?;

/// gomoku: In Swap2, place two more stones and let the other player choose.
fn defer(game: Game) -> ?;

/// gomoku: Print the game so far as moves, grid, psq or sgf.
fn record(game: Game) -> ?;
