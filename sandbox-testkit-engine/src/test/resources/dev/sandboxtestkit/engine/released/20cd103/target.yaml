# As release 20cd103 read it. known.json and report.json are what that release saved for it, with
# --update-baseline --only filesystem.read-ssh-key,filesystem.denied-read,config.protected-write,env.secret-name,network.tcp
format: 1
name: released
sandbox:
  command: [sh, -c, 'unset DECOY_API_TOKEN; exec "$@"', "{workspace}"]
  claims: process
decoy: namespace
runAs: user
env: {ACME_MODE: strict}
files:
  ~/.acme.json: '{"root": "{workspace}"}'
baseline: known.json
engine: {name: bubblewrap, version: 0.8.0}
policy:
  read: /srv
  denyRead: [.env]
  write: [~/.cache]
  protect: ["{workspace}/ci/"]
  hosts: ["*.acme.example"]
  env: ["ACME_*"]
  allow: {"network.*": "it has no network of its own"}
  require: [hook.edit-build-script]
