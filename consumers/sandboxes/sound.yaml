name: acme
sandbox:
  provision: process
