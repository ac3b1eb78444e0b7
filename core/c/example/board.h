/* A micro:bit v1 whose serial port stands in for a display and five buttons. */

#ifndef BOARD_H
#define BOARD_H

#include "gridlet.h"

void board_print(const char *text);
void board_print_number(uint32_t number);

/* Returns the button that an arrow or Enter stands for, or -1 if none has been pressed. */
int board_button(void);

/* Shows `game` on 128x64 pixels. */
void board_show(gridlet *game);

#endif
