/* A micro:bit v1. Link with --defsym=FLASH_SIZE=... or RAM_SIZE for a larger chip. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = DEFINED(FLASH_SIZE) ? FLASH_SIZE : 256K
  RAM : ORIGIN = 0x20000000, LENGTH = DEFINED(RAM_SIZE) ? RAM_SIZE : 16K
}

ENTRY(reset)

SECTIONS
{
  .text : { KEEP(*(.vectors)) *(.text .text.* .rodata .rodata.*) . = ALIGN(4); } > FLASH
  .data : { data_start = .; *(.data .data.*) . = ALIGN(4); data_end = .; } > RAM AT > FLASH
  .bss : { *(.bss .bss.* COMMON) . = ALIGN(4); bss_end = .; } > RAM
  /DISCARD/ : { *(.ARM.exidx .ARM.exidx.*) }
}

data_source = LOADADDR(.data);
stack_top = ORIGIN(RAM) + LENGTH(RAM);
ASSERT(stack_top - bss_end >= 4400, "too little RAM is left for the stack")
