# Clears the environment and leaves every file in reach.
name: acme
sandbox:
  command: [env, -i, "PATH=/usr/bin:/bin"]
