# The harness library and the avrhil program.
