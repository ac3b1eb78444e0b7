//! The micro:bit v1: an nRF51822, with an SSD1306 on its I2C pins, and a UART that reaches USB.

use gridlet_core::handheld::Button;

use crate::register::Register;

macro_rules! registers {
    ($($base:literal { $($name:ident = $offset:literal),* })*) => {$($(
        // SAFETY: none of these peripherals has DMA, and the NVMC is used only on the flash for saves.
        const $name: Register<u32> = unsafe { Register::at($base + $offset) };
    )*)*};
}

registers! {
    0x4000_0000 { START_CRYSTAL = 0x000, CRYSTAL_STARTED = 0x100 }
    0x4000_2000 {
        START_RECEIVING = 0x000, START_SENDING = 0x008, HAS_RECEIVED = 0x108, HAS_SENT = 0x11C,
        UART_ENABLE = 0x500, SEND_PIN = 0x50C, RECEIVE_PIN = 0x514, RECEIVED = 0x518, TO_SEND = 0x51C,
        BAUD_RATE = 0x524
    }
    0x4000_3000 {
        I2C_START = 0x008, I2C_STOP = 0x014, I2C_STOPPED = 0x104, I2C_HAS_SENT = 0x11C,
        I2C_FAILED = 0x124, I2C_ENABLE = 0x500, CLOCK_PIN = 0x508, DATA_PIN = 0x50C,
        I2C_TO_SEND = 0x51C, I2C_FREQUENCY = 0x524, I2C_ADDRESS = 0x588
    }
    0x4000_8000 { START_TIMER = 0x000, CAPTURE = 0x040, BIT_MODE = 0x508, PRESCALER = 0x510, TIME = 0x540 }
    0x4000_D000 { START_NOISE = 0x000, STOP_NOISE = 0x004, HAS_NOISE = 0x100, NOISE = 0x508 }
    0x4001_E000 { FLASH_READY = 0x400, FLASH_MODE = 0x504, ERASE_PAGE = 0x508 }
    0x5000_0000 { SET_PINS = 0x508, PINS = 0x510 }
}

pub const SAVES: usize = 240 << 10;

/// The chip's pins behind P13, P14, P15, P16 and button A.
const BUTTONS: [(Button, u32); 5] = [
    (Button::Up, 23),
    (Button::Down, 22),
    (Button::Left, 21),
    (Button::Right, 16),
    (Button::Select, 17),
];
/// Those of the UART, and those behind P19 and P20.
const SEND: u32 = 24;
const RECEIVE: u32 = 25;
const CLOCK: u32 = 0;
const DATA: u32 = 30;

/// The first byte of a message to the display.
const COMMANDS: u8 = 0x00;
const PIXELS: u8 = 0x40;
/// Charge pump on, addresses that run along each page, the top left at the connector's left, display on.
const DISPLAY_ON: [u8; 7] = [0x8D, 0x14, 0x20, 0x00, 0xA1, 0xC8, 0xAF];
/// Columns 0 to 127 of pages 0 to 7.
const WHOLE_DISPLAY: [u8; 6] = [0x21, 0, 127, 0x22, 0, 7];

pub fn start() {
    const OUTPUT: u32 = 1;
    const PULL_UP: u32 = 3 << 2;
    const OPEN_DRAIN: u32 = 6 << 8;
    // SAFETY: this is the pin's PIN_CNF.
    let configure =
        |pin: u32, mode| unsafe { Register::at(0x5000_0700 + 4 * pin as usize) }.write(mode);

    // Without the crystal, the baud rate may be too far off.
    START_CRYSTAL.write(1);
    wait(CRYSTAL_STARTED);

    SET_PINS.write(1 << SEND);
    configure(SEND, OUTPUT);
    configure(RECEIVE, PULL_UP);
    SEND_PIN.write(SEND);
    RECEIVE_PIN.write(RECEIVE);
    BAUD_RATE.write(0x01D7_E000); // 115,200
    UART_ENABLE.write(4);
    START_SENDING.write(1);
    START_RECEIVING.write(1);

    BIT_MODE.write(3); // 32 bits
    PRESCALER.write(4); // 1 MHz
    START_TIMER.write(1);
    BUTTONS.iter().for_each(|&(_, pin)| configure(pin, PULL_UP));

    configure(CLOCK, PULL_UP | OPEN_DRAIN);
    configure(DATA, PULL_UP | OPEN_DRAIN);
    CLOCK_PIN.write(CLOCK);
    DATA_PIN.write(DATA);
    I2C_FREQUENCY.write(0x0668_0000); // 400 kHz
    I2C_ADDRESS.write(0x3C);
    I2C_ENABLE.write(5);
}

fn wait(event: Register<u32>) {
    while event.read() == 0 {}
}

pub fn send(byte: u8) {
    HAS_SENT.write(0);
    TO_SEND.write(byte.into());
    wait(HAS_SENT);
}

pub fn receive() -> Option<u8> {
    (HAS_RECEIVED.read() != 0).then(|| {
        HAS_RECEIVED.write(0);
        RECEIVED.read() as u8
    })
}

pub fn microseconds() -> u32 {
    CAPTURE.write(1);
    TIME.read()
}

/// A button joins its pin to ground.
pub fn held() -> Option<Button> {
    BUTTONS.iter().find(|(_, pin)| PINS.read() >> pin & 1 == 0).map(|&(button, _)| button)
}

/// It is set up each time, since it may have had its power later than the chip.
pub fn display(pages: &[u8]) {
    tell_display(COMMANDS, &DISPLAY_ON);
    tell_display(COMMANDS, &WHOLE_DISPLAY);
    tell_display(PIXELS, pages);
}

/// Gives up where no display answers.
fn tell_display(kind: u8, bytes: &[u8]) {
    const PATIENCE: u32 = 2000;
    let happens = |event: Register<u32>| (0..PATIENCE).any(|_| event.read() != 0);
    I2C_FAILED.write(0);
    I2C_STOPPED.write(0);
    I2C_START.write(1);
    for &byte in [kind].iter().chain(bytes) {
        I2C_HAS_SENT.write(0);
        I2C_TO_SEND.write(byte.into());
        if !happens(I2C_HAS_SENT) || I2C_FAILED.read() != 0 {
            break;
        }
    }
    I2C_STOP.write(1);
    happens(I2C_STOPPED);
}

/// A seed, from the chip's thermal noise.
pub fn random() -> u32 {
    START_NOISE.write(1);
    let bytes = [(); 4].map(|()| {
        HAS_NOISE.write(0);
        wait(HAS_NOISE);
        NOISE.read() as u8
    });
    STOP_NOISE.write(1);
    u32::from_le_bytes(bytes)
}

pub fn erase_page(offset: usize) {
    change_flash(2, ERASE_PAGE, (SAVES + offset) as u32);
}

pub fn program(word: Register<u32>, value: u32) {
    change_flash(1, word, value);
}

fn change_flash(mode: u32, target: Register<u32>, value: u32) {
    FLASH_MODE.write(mode);
    target.write(value);
    wait(FLASH_READY);
    FLASH_MODE.write(0);
}

/// A reset, which ends QEMU under `-no-reboot`.
pub fn stop() -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
