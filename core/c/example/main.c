/* Plays the five games and a variant to their ends, by following hints. */

#include "board.h"

/* Each is what `gridlet export NAME --format c` writes. */
#include "anti-knight.h"
#include "gomoku.h"
#include "mines.h"
#include "nonogram.h"
#include "slide.h"
#include "sudoku.h"

/* The games take turns, so they share their memory. */
static union {
    nonogram_memory nonogram;
    slide_memory slide;
    sudoku_memory sudoku;
    mines_memory mines;
    gomoku_memory gomoku;
    sudoku_anti_knight_memory anti_knight;
} memory;

static gridlet *game;

static int finish(int result) {
    if (result < 0)
        return result;
    do
        result = gridlet_step(game); /* Between these, feed the watchdog and read the buttons. */
    while (result == GRIDLET_BUSY);
    return result;
}

static void say(int (*write)(gridlet *, char *, size_t), const char *end) {
    static char text[160];
    write(game, text, sizeof text);
    board_print(text);
    board_print(end);
}

static int follow_hint(bool explains) {
    gridlet_action action;
    int result = finish(gridlet_start_hint(game));
    if (result < 0)
        return result;
    if (explains)
        say(gridlet_message, "\n");
    gridlet_hint(game, &action);
    return finish(gridlet_play(game, &action));
}

static void play(int result) {
    static const char *const endings[] = {"",       "solved",     "lost",
                                          "a draw", "black wins", "white wins"};
    uint32_t moves = 0;
    if (result == GRIDLET_OK) {
        say(gridlet_name, ": ");
        result = finish(gridlet_start_puzzle(game, 7));
    }
    while (result == GRIDLET_OK && gridlet_status(game) == GRIDLET_PLAYING)
        result = follow_hint(moves++ == 0);
    if (result < 0) {
        board_print("error -");
        board_print_number(-result);
        say(gridlet_message, "\n");
        return;
    }
    board_print("over: ");
    board_print(endings[gridlet_status(game)]);
    board_print(", after ");
    board_print_number(moves);
    board_print(" moves\n");
}

int main(void) {
    play(NONOGRAM_OPEN(&game, memory.nonogram));
    play(SLIDE_OPEN(&game, memory.slide));
    play(SUDOKU_OPEN(&game, memory.sudoku));
    play(MINES_OPEN(&game, memory.mines));
    play(GOMOKU_OPEN(&game, memory.gomoku));
    play(SUDOKU_ANTI_KNIGHT_OPEN(&game, memory.anti_knight));
}
