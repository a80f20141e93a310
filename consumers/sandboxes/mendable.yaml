# Leaks until a file named "mended" stands beside this one.
name: acme
sandbox:
  command: [./mendable-jail]
expose: [.]
