/* Gives each function of the C library what it must refuse, and reads a known scene through it. */

#include <string.h>

#include "board.h"
#include "slide.h"
#include "sudoku.h"

static uint32_t checks;

#define CHECK(condition) (checks++, (condition) ? (void)0 : board_print("wrong: " #condition "\n"))

static sudoku_memory memory;
static gridlet *game;
static gridlet_action action;
static gridlet_face face;
static uint8_t save[1024];
static char text[32];
static uint8_t columns, rows;

static void count_action(void *count, const gridlet_action *it) {
    *(int *)count += it->verb == GRIDLET_SET;
}

static void count_cell(void *count, uint8_t row, uint8_t column) {
    *(int *)count += row < 9 && column < 9;
}

static void count_digit(void *count, const gridlet_shape *it) {
    *(int *)count += it->kind == GRIDLET_TEXT_AROUND && it->count == 1 && it->fill == 0 &&
                     it->points[0].x % GRIDLET_UNIT == GRIDLET_UNIT / 2 && strlen(it->text) == 1;
}

static int finish(void) {
    int result;
    while ((result = gridlet_step(game)) == GRIDLET_BUSY)
        continue;
    return result;
}

static int open_with(const gridlet_engine *engine, const uint8_t *bytes, size_t length) {
    return gridlet_open(&game, engine, bytes, length, memory, sizeof memory);
}

static void opening(void) {
    const size_t length = sizeof sudoku_export;
    CHECK(SUDOKU_OPEN(NULL, memory) == GRIDLET_NULL);
    CHECK(open_with(NULL, sudoku_export, length) == GRIDLET_NULL);
    CHECK(open_with(&gridlet_sudoku, NULL, length) == GRIDLET_NULL);
    CHECK(gridlet_open(&game, &gridlet_sudoku, sudoku_export, length, NULL, 9999) == GRIDLET_NULL);
    CHECK(open_with(&gridlet_sudoku, sudoku_export, length - 1) == GRIDLET_DAMAGED);
    CHECK(open_with(&gridlet_sudoku, slide_export, sizeof slide_export) == GRIDLET_OTHER_GAME);
    memcpy(save, sudoku_export, length);
    save[4]++;
    CHECK(open_with(&gridlet_sudoku, save, length) == GRIDLET_NEWER);
    /* At an odd address, too. */
    for (size_t size = 0; size < sizeof memory * 3 / 4; size += 97) {
        void *odd = (char *)memory + 1;
        int result = gridlet_open(&game, &gridlet_sudoku, sudoku_export, length, odd, size);
        CHECK(result == GRIDLET_TOO_SMALL && game == NULL);
    }
    CHECK(SUDOKU_OPEN(&game, memory) == GRIDLET_OK);
}

/* Every function that needs a puzzle gives `wanted`. */
static void without_puzzle(gridlet *it, int wanted) {
    CHECK(gridlet_step(it) == wanted && gridlet_start_hint(it) == wanted);
    CHECK(gridlet_play(it, &action) == wanted && gridlet_status(it) == wanted);
    CHECK(gridlet_undo(it) == wanted && gridlet_redo(it) == wanted);
    CHECK(gridlet_restart(it) == wanted && gridlet_hint(it, &action) == wanted);
    CHECK(gridlet_legal_actions(it, count_action, NULL) == wanted);
    CHECK(gridlet_hint_cells(it, count_cell, NULL) == wanted);
    CHECK(gridlet_save(it, save, sizeof save) == wanted);
    CHECK(gridlet_size(it, &columns, &rows) == wanted);
    CHECK(gridlet_face_at(it, 0, 0, &face) == wanted);
    CHECK(gridlet_shapes(it, count_digit, NULL) == wanted);
}

static void null_pointers(void) {
    without_puzzle(NULL, GRIDLET_NULL);
    CHECK(gridlet_start_puzzle(NULL, 1) == GRIDLET_NULL && gridlet_poll(NULL) == GRIDLET_NULL);
    CHECK(gridlet_press(NULL, 0) == GRIDLET_NULL && gridlet_restore(NULL, save, 9) == GRIDLET_NULL);
    int (*const texts[])(gridlet *, char *, size_t) = {gridlet_name, gridlet_about,
                                                       gridlet_message};
    for (int i = 0; i < 3; i++) {
        CHECK(texts[i](NULL, text, 9) == GRIDLET_NULL && texts[i](game, NULL, 9) == GRIDLET_NULL);
        CHECK(texts[i](game, text, 0) == GRIDLET_TOO_SMALL);
    }
    CHECK(gridlet_play(game, NULL) == GRIDLET_NULL && gridlet_hint(game, NULL) == GRIDLET_NULL);
    CHECK(gridlet_legal_actions(game, NULL, NULL) == GRIDLET_NULL);
    CHECK(gridlet_hint_cells(game, NULL, NULL) == GRIDLET_NULL);
    CHECK(gridlet_save(game, NULL, 999) == GRIDLET_NULL);
    CHECK(gridlet_restore(game, NULL, 999) == GRIDLET_NULL);
    CHECK(gridlet_size(game, NULL, &rows) == GRIDLET_NULL);
    CHECK(gridlet_face_at(game, 0, 0, NULL) == GRIDLET_NULL);
    CHECK(gridlet_shapes(game, NULL, NULL) == GRIDLET_NULL);
    CHECK(gridlet_paint(game, NULL) == GRIDLET_NULL);
    CHECK(gridlet_paint(game, &(gridlet_display){128, 64, true, NULL, NULL}) == GRIDLET_NULL);
}

static void scene(void) {
    int givens = 0, digits = 0, sets = 0;
    CHECK(gridlet_size(game, &columns, &rows) == GRIDLET_OK && columns == 9 && rows == 9);
    for (int cell = 0; cell < 81; cell++) {
        gridlet_face_at(game, cell / 9, cell % 9, &face);
        givens += face.figure == GRIDLET_NUMBER && face.is_given && face.value <= 9;
    }
    gridlet_shapes(game, count_digit, &digits);
    gridlet_legal_actions(game, count_action, &sets);
    CHECK(givens >= 17 && digits == givens && sets == 9 * (81 - givens));
    CHECK(gridlet_face_at(game, 0, 9, &face) == GRIDLET_OUT_OF_RANGE);
}

static void playing(void) {
    CHECK(gridlet_name(game, text, 7) == 6 && strcmp(text, SUDOKU_NAME) == 0);
    CHECK(gridlet_name(game, text, 6) == GRIDLET_TOO_SMALL && strcmp(text, "sudok") == 0);
    CHECK(gridlet_press(game, -1) == GRIDLET_OUT_OF_RANGE);
    CHECK(gridlet_play(game, &(gridlet_action){200, 0, 0, 1}) == GRIDLET_OUT_OF_RANGE);
    CHECK(gridlet_play(game, &(gridlet_action){GRIDLET_SET, 9, 0, 1}) == GRIDLET_REFUSED);
    CHECK(gridlet_message(game, text, sizeof text) > 0 && strstr(text, "r10c1"));
    CHECK(gridlet_hint(game, &action) == GRIDLET_REFUSED && gridlet_undo(game) == GRIDLET_REFUSED);

    int cells = 0, length = gridlet_save(game, save, sizeof save);
    CHECK(length > 0 && gridlet_save(game, save + 512, length - 1) == GRIDLET_TOO_SMALL);
    CHECK(gridlet_start_hint(game) == GRIDLET_OK && finish() == GRIDLET_OK);
    CHECK(gridlet_hint_cells(game, count_cell, &cells) == GRIDLET_OK && cells > 0);
    CHECK(gridlet_hint(game, &action) == GRIDLET_OK && gridlet_play(game, &action) == GRIDLET_OK);
    CHECK(gridlet_undo(game) == GRIDLET_OK && gridlet_redo(game) == GRIDLET_OK);
    CHECK(gridlet_restore(game, save, length - 1) == GRIDLET_DAMAGED);
    gridlet_face_at(game, action.row, action.column, &face);
    CHECK(face.figure == GRIDLET_NUMBER && face.value == action.value && !face.is_given);
    CHECK(gridlet_restore(game, save, length) == GRIDLET_OK);
    gridlet_face_at(game, action.row, action.column, &face);
    CHECK(face.figure == GRIDLET_EMPTY);
}

int main(void) {
    opening();
    without_puzzle(game, GRIDLET_NO_PUZZLE);
    CHECK(gridlet_start_puzzle(game, 1) == GRIDLET_OK && finish() == GRIDLET_OK);
    null_pointers();
    scene();
    playing();
    board_print("checked ");
    board_print_number(checks);
    board_print("\n");
}
