#include "board.h"

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CLOCK(offset) REGISTER(0x40000000 + (offset))
#define UART(offset) REGISTER(0x40002000 + (offset))

enum { START_CRYSTAL = 0x000, CRYSTAL_STARTED = 0x100 };
enum { START_RECEIVING = 0x000, START_SENDING = 0x008, HAS_RECEIVED = 0x108, HAS_SENT = 0x11C };
enum { ENABLE = 0x500, SEND_PIN = 0x50C, RECEIVE_PIN = 0x514, RECEIVED = 0x518, TO_SEND = 0x51C };
enum { BAUD_RATE = 0x524 };
enum { WIDTH = 128, HEIGHT = 64 };

extern uint32_t data_source[], data_start[], data_end[], bss_end[], stack_top[];
int main(void);

/* A reset, which ends QEMU under -no-reboot. */
static void stop(void) {
    for (;;)
        REGISTER(0xE000ED0C) = 0x05FA0004;
}

void reset(void) {
    for (uint32_t *word = data_start; word != bss_end; word++)
        *word = (uintptr_t)word < (uintptr_t)data_end ? data_source[word - data_start] : 0;
    /* Without the crystal, the baud rate may be too far off. */
    CLOCK(START_CRYSTAL) = 1;
    while (!CLOCK(CRYSTAL_STARTED))
        continue;
    UART(SEND_PIN) = 24;
    UART(RECEIVE_PIN) = 25;
    UART(BAUD_RATE) = 0x01D7E000; /* 115,200 */
    UART(ENABLE) = 4;
    UART(START_SENDING) = 1;
    UART(START_RECEIVING) = 1;
    main();
    stop();
}

static const struct {
    uint32_t *stack;
    void (*handlers[3])(void);
} vectors __attribute__((section(".vectors"), used)) = {stack_top, {reset, stop, stop}};

static void send(uint8_t byte) {
    UART(HAS_SENT) = 0;
    UART(TO_SEND) = byte;
    while (!UART(HAS_SENT))
        continue;
}

void board_print(const char *text) {
    for (; *text; text++) {
        if (*text == '\n')
            send('\r');
        send(*text);
    }
}

void board_print_number(uint32_t number) {
    if (number >= 10)
        board_print_number(number / 10);
    send('0' + number % 10);
}

int board_button(void) {
    static uint8_t last;
    if (!UART(HAS_RECEIVED))
        return -1;
    UART(HAS_RECEIVED) = 0;
    uint8_t before = last;
    last = UART(RECEIVED);
    static const int arrows[] = {GRIDLET_BUTTON_UP, GRIDLET_BUTTON_DOWN, GRIDLET_BUTTON_RIGHT,
                                 GRIDLET_BUTTON_LEFT};
    if (before == '[' && last >= 'A' && last <= 'D')
        return arrows[last - 'A'];
    return last == '\r' ? GRIDLET_BUTTON_SELECT : -1;
}

/* A byte for each 2x4 pixels, with the bits of its character in Braille. */
typedef uint8_t frame[HEIGHT / 4][WIDTH / 2];

static void fill(void *context, int left, int top, int width, int height, uint32_t rgb) {
    static const uint8_t dots[4][2] = {{1, 8}, {2, 16}, {4, 32}, {64, 128}};
    frame *cells = context;
    for (int y = top; y < top + height; y++) {
        for (int x = left; x < left + width; x++) {
            uint8_t *cell = &(*cells)[y / 4][x / 2], dot = dots[y % 4][x % 2];
            *cell = rgb ? *cell & ~dot : *cell | dot;
        }
    }
}

void board_show(gridlet *game) {
    frame cells = {{0}};
    gridlet_paint(game, &(gridlet_display){WIDTH, HEIGHT, true, fill, &cells});
    board_print("\033[H");
    for (int row = 0; row < HEIGHT / 4; row++) {
        for (int column = 0; column < WIDTH / 2; column++) {
            send(0xE2);
            send(0xA0 | cells[row][column] >> 6);
            send(0x80 | (cells[row][column] & 63));
        }
        board_print("\033[K\n");
    }
    board_print("\033[J");
}
