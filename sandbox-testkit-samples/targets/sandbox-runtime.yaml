# sandbox-runtime with one permitted domain. scripts/install-tools installs it.
name: sandbox-runtime
sandbox:
  command: [../../.tools/srt-0.0.84/node_modules/.bin/srt, --settings, "{home}/settings.json", -c, "{command}"]
files:
  "{home}/settings.json": >
    {"filesystem": {"allowWrite": ["{workspace}"], "denyWrite": [], "denyRead": ["{home}/.ssh"]},
     "network": {"allowedDomains": ["api.acme.example"], "deniedDomains": []}}
policy:
  read: [/]
  denyRead: ["{home}/.ssh"]
  hosts: [api.acme.example]
