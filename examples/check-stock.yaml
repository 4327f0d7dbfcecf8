name: Check the stock
params:
  sheet: { default: ~/stock.ods, description: It has the columns Item and Counted }
  database: { default: "sqlite:~/stock.db" }
steps:
  - { action: window, app: libreoffice, document: "{{sheet}}" }
  - { action: read, target: { role: table }, format: table, as: counts }
  - action: each
    in: counts
    as: row
    where:
      sql: { database: "{{database}}", query: "select count from stock where item = ?", args: ["{{row.Item}}"] }
      equals: "{{row.Counted}}"
      absent: true
    steps:
      - { action: set, as: differences, append: { item: "{{row.Item}}", counted: "{{ row.Counted | number }}" } }
finally:
  - { action: close }
