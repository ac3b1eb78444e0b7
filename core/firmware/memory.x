/* The last 16 KB of flash are for saves. */
MEMORY
{
  FLASH : ORIGIN = 0x00000000, LENGTH = 240K
  RAM : ORIGIN = 0x20000000, LENGTH = 16K
}
