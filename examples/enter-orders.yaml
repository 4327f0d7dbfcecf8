name: Enter orders
params:
  shop: { default: "http://127.0.0.1:8080" }
  list: { file: true, description: "CSV or .xlsx, with the columns Customer and Quantity" }
steps:
  - { action: read, file: "{{list}}", format: table, as: orders }
  - { action: window, app: browser, url: "{{shop}}/orders" }
  - action: each
    in: orders
    as: order
    steps:
      - { action: click, target: { role: entry, name: Customer } }
      - { action: type, text: "{{order.Customer}}", target: { role: entry, name: Customer } }
      - { action: click, target: { role: entry, name: Quantity } }
      - { action: type, text: "{{order.Quantity}}", target: { role: entry, name: Quantity } }
      - { action: click, target: { role: push button, name: Save } }
      - { action: expect, http: { url: "{{shop}}/api/orders?customer={{order.Customer}}" }, contains: '"quantity"' }
finally:
  - { action: close }
