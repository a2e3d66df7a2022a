# The three games: each leaves build/firmware/NAME.elf and NAME.hex.
