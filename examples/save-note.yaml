name: Save a note
params:
  file: { default: note.txt }
steps:
  - { action: window, app: mousepad }
  - { action: type, text: "Written on {{ now | date: '%d.%m.%Y' }}\n" }
  - { action: click, target: { role: menu, name: File } }
  - { action: click, target: { role: menu item, name: Save As... } }
  - { action: key, keys: ctrl+a }
  - { action: type, text: "~/{{file}}" }
  - { action: key, keys: Return }
  - { action: expect, file: "~/{{file}}", changed: true, contains: Written on }
finally:
  - { action: close }
artifacts: ["~/{{file}}"]
