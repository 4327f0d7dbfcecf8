name: Approve large invoices
params:
  shop: { default: "http://127.0.0.1:8080" }
  limit: { default: "1000" }
  sheet: { default: ~/approved.ods, description: "Its first row has the headers Number, Customer and Amount" }
steps:
  - { action: window, key: 1, app: libreoffice, document: "{{sheet}}" }
  - { action: window, key: 2, app: browser, url: "{{shop}}/invoices" }
  - action: if
    when: { target: { role: push button, name: Sign in } }
    steps: [{ action: call, task: Sign in }]
  - action: repeat
    max: 50
    steps:
      - { action: read, target: { role: table }, format: table, as: rows }
      - action: each
        in: rows
        as: row
        where:
          all:
            - { value: "{{row.Status}}", equals: Open }
            - { value: "{{ row.Amount | number }}", above: "{{limit}}" }
        steps:
          - { action: click, target: { role: push button, name: Approve, near: "{{row.Number}}" } }
          - { action: expect, target: { column: Status, near: "{{row.Number}}" }, equals: Approved }
          - { action: set, as: approved, append: "{{row.Number}}" }
          - { action: window, key: 1, app: libreoffice }
          - { action: click, target: { column: Number, cell: { newRow: true } } }
          - { action: type, text: "{{row.Number}}\t{{row.Customer}}\t{{ row.Amount | number }}\n" }
          - { action: key, keys: ctrl+s }
          - { action: expect, file: "{{sheet}}", changed: true }
          - { action: window, key: 2, app: browser }
      - action: if
        when: { target: { role: link, name: Next } }
        steps: [{ action: click, target: { role: link, name: Next } }]
        else: [{ action: break }]
finally:
  - { action: close }
