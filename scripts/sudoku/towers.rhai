import "sudoku/lib/outside" as outside;

sudoku()
    .default_size(5, 5)
    .no_boxes()
    .about("Digits are the heights of towers. A number outside the grid counts those seen from there, as higher ones hide lower.")
    .clues(outside::skyscraper())
