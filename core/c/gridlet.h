/* The five games of gridlet, for C. Link libgridlet.a, with --gc-sections.
 *
 * The library allocates nothing, has no state of its own, and never aborts. Each function returns
 * one of the results below, or where it says so a number that is not negative. No pointer may be
 * null but a `context`. A callback must not call the library with the same game.
 *
 * Rows and columns count from 0, from the top left. */

#ifndef GRIDLET_H
#define GRIDLET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if SIZE_MAX < 0xFFFFFFFF
#error "gridlet needs a target with 32-bit or 64-bit pointers"
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum {
    GRIDLET_OK = 0,
    GRIDLET_BUSY = 1,         /* There is more for gridlet_step to do. */
    GRIDLET_NULL = -1,        /* A pointer is null. */
    GRIDLET_TOO_SMALL = -2,   /* The memory or the buffer is too small. */
    GRIDLET_TOO_LARGE = -3,   /* The variant or the save is too large for the engine. */
    GRIDLET_DAMAGED = -4,     /* The export or the save is damaged, or has other rules. */
    GRIDLET_NEWER = -5,       /* It is from a later release. */
    GRIDLET_OTHER_GAME = -6,  /* It is of another game. */
    GRIDLET_NO_PUZZLE = -7,   /* There is none yet, or gridlet_message says why none was made. */
    GRIDLET_REFUSED = -8,     /* It cannot be done now; gridlet_message may say why. */
    GRIDLET_OUT_OF_RANGE = -9 /* There is no such verb, button or cell. */
};

/* ---- Opening ---- */

typedef struct gridlet gridlet;

/* The code of one game, for its usual boards or for large ones. Only those that you name are
 * linked. `gridlet export --format c` names the right one, and declares the memory. */
typedef struct gridlet_engine gridlet_engine;
extern const gridlet_engine gridlet_nonogram, gridlet_nonogram_large;
extern const gridlet_engine gridlet_slide, gridlet_slide_large;
extern const gridlet_engine gridlet_sudoku, gridlet_sudoku_large;
extern const gridlet_engine gridlet_mines, gridlet_mines_large;
extern const gridlet_engine gridlet_gomoku, gridlet_gomoku_large;

/* Opens the bytes of an export in `memory`, and sets `*game`, or on failure clears it. Both must
 * stay where they are while the game is used. To close it, use the memory for something else. */
int gridlet_open(gridlet **game, const gridlet_engine *engine, const uint8_t *bytes, size_t length,
                 void *memory, size_t size);

/* These write a text of UTF-8 with its terminator, and return its length. One that does not fit is
 * cut, and the result is GRIDLET_TOO_SMALL. */
int gridlet_name(gridlet *game, char *buffer, size_t size);
int gridlet_about(gridlet *game, char *buffer, size_t size);
/* The reason for the hint, or why the last call or the last work failed. */
int gridlet_message(gridlet *game, char *buffer, size_t size);

/* ---- Long work: start it, then step until the result is no longer GRIDLET_BUSY ---- */

/* Starts a new puzzle: one of the export's own if it has any, counting round by `seed`. */
int gridlet_start_puzzle(gridlet *game, uint32_t seed);
int gridlet_start_hint(gridlet *game);
/* Does a slice of the work. In a game for two, the computer's reply starts by itself. */
int gridlet_step(gridlet *game);

/* ---- Playing ---- */

enum {
    GRIDLET_FILL, /* nonogram; the value is the colour */
    GRIDLET_CROSS,
    GRIDLET_ERASE, /* nonogram and sudoku */
    GRIDLET_UP,    /* slide */
    GRIDLET_DOWN,
    GRIDLET_LEFT,
    GRIDLET_RIGHT,
    GRIDLET_SET,   /* sudoku; the value is the digit */
    GRIDLET_NOTE,  /* the value has a bit for each pencil mark */
    GRIDLET_NOTES, /* fill them in (0), keep them up (1), or clear them (2) */
    GRIDLET_OPEN,  /* mines */
    GRIDLET_FLAG,
    GRIDLET_CHORD,
    GRIDLET_PLACE, /* gomoku */
    GRIDLET_TAKE,  /* black (0) or white (1) */
    GRIDLET_DEFER,
    GRIDLET_UNSURE, /* mines */
    GRIDLET_MOVE    /* slide, by a step that is none of the four */
};

/* The row and column of an action that names no cell. */
#define GRIDLET_NOWHERE 255

typedef struct {
    uint8_t verb, row, column;
    uint16_t value;
} gridlet_action;

/* Step after these four, since the computer may have to reply, or mines to be laid. */
int gridlet_play(gridlet *game, const gridlet_action *action);
int gridlet_undo(gridlet *game);
int gridlet_redo(gridlet *game);
int gridlet_restart(gridlet *game);

int gridlet_legal_actions(gridlet *game, void (*visit)(void *context, const gridlet_action *action),
                          void *context);

enum {
    GRIDLET_PLAYING,
    GRIDLET_SOLVED,
    GRIDLET_LOST,
    GRIDLET_DRAW,
    GRIDLET_BLACK_WINS,
    GRIDLET_WHITE_WINS
};

/* Returns one of the above. */
int gridlet_status(gridlet *game);

/* The move of the hint that has been found, and the cells that it points to. */
int gridlet_hint(gridlet *game, gridlet_action *action);
int gridlet_hint_cells(gridlet *game, void (*visit)(void *context, uint8_t row, uint8_t column),
                       void *context);

/* Returns the length of the save. */
int gridlet_save(gridlet *game, uint8_t *buffer, size_t size);
/* If this fails, nothing has changed. */
int gridlet_restore(gridlet *game, const uint8_t *bytes, size_t length);

/* ---- The scene, cell by cell: for a display of characters ---- */

int gridlet_size(gridlet *game, uint8_t *columns, uint8_t *rows);

enum {
    GRIDLET_EMPTY,
    GRIDLET_NUMBER,     /* the value */
    GRIDLET_TEXT,       /* the text */
    GRIDLET_CANDIDATES, /* the value has a bit for each pencil mark */
    GRIDLET_INK,        /* the value is the colour, or 0 where there is only black */
    GRIDLET_CROSSED,
    GRIDLET_FLAGGED,
    GRIDLET_MINE,
    GRIDLET_START,
    GRIDLET_BLACK_STONE,
    GRIDLET_WHITE_STONE,
    GRIDLET_FORBIDDEN,
    GRIDLET_WALL,
    GRIDLET_HOLE
};

typedef struct {
    uint8_t figure;
    bool is_covered, is_given, is_wrong, is_highlighted;
    uint16_t value;
    char text[16];
} gridlet_face;

int gridlet_face_at(gridlet *game, uint8_t row, uint8_t column, gridlet_face *face);

/* ---- The scene as shapes, clues and all: for a renderer of your own ---- */

/* The width of a cell. Points are measured from the board's top left corner. */
#define GRIDLET_UNIT 1000
#define GRIDLET_NO_COLOR (-1)

enum {
    GRIDLET_LINE,        /* between two points */
    GRIDLET_POLYGON,     /* convex */
    GRIDLET_CIRCLE,      /* around a point; the size is its radius */
    GRIDLET_TEXT_AFTER,  /* from a point; the size is the font's, and the colour is the fill */
    GRIDLET_TEXT_AROUND, /* centred on it */
    GRIDLET_TEXT_BEFORE  /* up to it */
};

typedef struct {
    uint8_t kind, count;
    bool is_dashed;
    struct {
        int32_t x, y;
    } points[8];
    int32_t size, stroke_width;
    int32_t stroke, fill; /* 0xRRGGBB, or GRIDLET_NO_COLOR */
    char text[32];
} gridlet_shape;

/* Later shapes cover earlier ones. */
int gridlet_shapes(gridlet *game, void (*draw)(void *context, const gridlet_shape *shape),
                   void *context);

/* ---- A whole handheld: five buttons in, pixels out ---- */

enum {
    GRIDLET_BUTTON_UP,
    GRIDLET_BUTTON_DOWN,
    GRIDLET_BUTTON_LEFT,
    GRIDLET_BUTTON_RIGHT,
    GRIDLET_BUTTON_SELECT
};

int gridlet_press(gridlet *game, int button);

enum {
    GRIDLET_REDRAW = 1,  /* The display is out of date. */
    GRIDLET_CHANGED = 2, /* The game has changed, and can be saved. */
    GRIDLET_EXITED = 4   /* The player has chosen "exit". */
};

/* Does a slice of any work, and returns those of the above that hold. */
int gridlet_poll(gridlet *game);

typedef struct {
    uint16_t width, height;
    /* Whether it takes only black (0) and white (0xFFFFFF). */
    bool is_mono;
    /* Fills a rectangle, which always lies on the display. */
    void (*fill)(void *context, int x, int y, int width, int height, uint32_t rgb);
    void *context;
} gridlet_display;

/* Draws the board, the cursor, and the menu or the hint. */
int gridlet_paint(gridlet *game, const gridlet_display *display);

#ifdef __cplusplus
}
#endif

#endif
