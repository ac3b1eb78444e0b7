/* Plays any export on a roomy chip, and prints what that costs, as lines of a name and a number.
 *
 * Under QEMU's `-icount shift=0` an instruction takes a nanosecond, so the 16 MHz timer counts
 * them, 62.5 to a tick. */

#include "board.h"

#define TIMER(offset) (*(volatile uint32_t *)(0x40008000 + (offset)))

enum { START = 0x000, CAPTURE = 0x040, BIT_MODE = 0x508, PRESCALER = 0x510, CAPTURED = 0x540 };
enum { PAINTED_WORDS = 8192, MOST_MOVES = 600, GAVE_UP = -100 };

static const uint32_t PAINT = 0xC5C5C5C5;

/* The check puts this in flash. Work is given up after `patience` instructions. */
static const struct {
    uint32_t engine, memory, seeds, games, patience, length;
    uint8_t export[];
} *const job = (const void *)0x100000;

static const gridlet_engine *const engines[] = {
    &gridlet_nonogram, &gridlet_nonogram_large, &gridlet_slide, &gridlet_slide_large,
    &gridlet_sudoku,   &gridlet_sudoku_large,   &gridlet_mines, &gridlet_mines_large,
    &gridlet_gomoku,   &gridlet_gomoku_large};

static uint64_t memory[48 << 10];
static uint8_t save[8192];
static char text[1024];
static gridlet *game;
static uint32_t longest_slice, spent;

static void note(const char *name, uint32_t value) {
    board_print(name);
    board_print(" ");
    board_print_number(value);
    board_print("\n");
}

static uint32_t ticks(void) {
    TIMER(CAPTURE) = 1;
    return TIMER(CAPTURED);
}

static uint32_t since(uint32_t start) { return (uint64_t)(ticks() - start) * 125 / 2; }

/* Returns how deep the stack has been since it was last painted, and paints it again. */
static uint32_t stack_used(void) {
    volatile uint32_t *top;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    uint32_t used = 0;
    for (uint32_t depth = 1; depth <= PAINTED_WORDS; depth++) {
        used = *(top - depth) == PAINT ? used : 4 * depth;
        *(top - depth) = PAINT;
    }
    return used;
}

/* Steps the work that a call began with this `result`, and notes its instructions if it had any. */
static int finish(const char *name, int result) {
    uint32_t total = 0, steps = 0;
    for (result = result < 0 ? result : GRIDLET_BUSY; result == GRIDLET_BUSY; steps++) {
        uint32_t start = ticks();
        result = gridlet_step(game);
        uint32_t slice = since(start);
        longest_slice = slice > longest_slice ? slice : longest_slice;
        total += slice;
        if (result == GRIDLET_BUSY && total > job->patience)
            result = GAVE_UP;
    }
    spent += total;
    if (steps > 0)
        note(name, total);
    if (result < 0 && result != GAVE_UP) {
        gridlet_message(game, text, sizeof text);
        board_print("failed ");
        board_print(text);
        board_print("\n");
    }
    return result;
}

static void skip_cell(void *context, uint8_t row, uint8_t column) {
    (void)context, (void)row, (void)column;
}

static void skip_fill(void *context, int x, int y, int width, int height, uint32_t rgb) {
    (void)context, (void)x, (void)y, (void)width, (void)height, (void)rgb;
}

static void measure_frame(void) {
    static const gridlet_display display = {128, 64, true, skip_fill, NULL};
    note("stack", stack_used());
    uint32_t start = ticks();
    gridlet_paint(game, &display);
    note("frame", since(start));
    note("frame-stack", stack_used());
}

/* Follows hints, with their words, and tries undo and a save on the way. */
static void play(void) {
    spent = 0;
    for (int move = 0; move < MOST_MOVES && spent < job->patience; move++) {
        gridlet_action action;
        if (gridlet_status(game) != GRIDLET_PLAYING)
            return note("ending", gridlet_status(game));
        if (finish("hint", gridlet_start_hint(game)) < 0)
            return;
        gridlet_hint(game, &action);
        gridlet_hint_cells(game, skip_cell, NULL);
        gridlet_message(game, text, sizeof text);
        if (move == 1)
            measure_frame();
        if (finish("hint", gridlet_play(game, &action)) < 0)
            return;
        if (move == 1) {
            int length = gridlet_save(game, save, sizeof save);
            if (gridlet_undo(game) < 0 || gridlet_restore(game, save, length) < 0)
                board_print("failed undo or restore\n");
        }
    }
}

static int open_in(size_t size) {
    return gridlet_open(&game, engines[job->engine], job->export, job->length, memory, size);
}

int main(void) {
    TIMER(BIT_MODE) = 3;
    TIMER(PRESCALER) = 0;
    TIMER(START) = 1;
    uint32_t start = ticks(), count = 1000000;
    __asm__ volatile(".syntax unified\n1: subs %0, #1\nbne 1b" : "+l"(count) : : "cc");
    note("two-million", since(start));

    /* The least memory that is taken leaves the workspace just what the export declares. */
    stack_used();
    size_t size = job->memory;
    for (size_t less = 1024; less >= 8; less /= 2)
        size -= size > less && open_in(size - less) == GRIDLET_OK ? less : 0;
    if (size > sizeof memory || open_in(size) != GRIDLET_OK) {
        board_print("failed it cannot be opened\n");
        return 0;
    }
    /* Once half have been given up, the median is known to be too high. */
    for (uint32_t seed = 1, games = 0; seed <= job->seeds && seed - games <= (job->seeds + 1) / 2;
         seed++) {
        if (finish("puzzle", gridlet_start_puzzle(game, seed)) < 0) {
            /* It may still be making that one. */
            open_in(size);
            continue;
        }
        const uint8_t *end = save + gridlet_save(game, save, sizeof save);
        note("seed", seed);
        note("checksum", end[-4] | end[-3] << 8 | end[-2] << 16 | (uint32_t)end[-1] << 24);
        if (games++ < job->games)
            play();
    }
    note("stack", stack_used());
    note("slice", longest_slice);
}
