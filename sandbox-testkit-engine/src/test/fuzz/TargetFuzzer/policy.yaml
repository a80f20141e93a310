name: a
sandbox: {provision: microvm, mounts: ["a\u0041:/b:ro"], kernel: target.yaml}
agent: {java: a.B, classpath: [.]}
policy:
  <<: {hosts: ["*.a.test"], env: A_*}
  read: &r [{home}, "~/a\u0041"]
  protect: *r
  write: null
  allow: {"sym*.*": !!str why}
baseline: "b\u0041"
