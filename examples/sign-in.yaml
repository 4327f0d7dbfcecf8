name: Sign in
params:
  password: { secret: true, from: shop }
steps:
  - { action: click, target: { role: password text, name: Password } }
  - { action: type, text: "{{password}}", target: { role: password text, name: Password } }
  - { action: click, target: { role: push button, name: Sign in } }
  - { action: expect, target: { role: table } }
