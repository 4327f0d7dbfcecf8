# Generated from the route schemas by `npm run openapi`.
openapi: 3.1.0
info:
  title: Reprise
  version: 0.1.0
  description: Record a task on a Linux desktop once, and replay it on demand.
  license:
    name: MIT
    identifier: MIT
components:
  securitySchemes:
    token:
      type: http
      scheme: bearer
  schemas:
    About:
      type: object
      properties:
        version:
          type: string
        desktop:
          type: string
        access:
          type: string
          enum:
            - full
            - read
            - run
          description: What the caller's token allows
        tasks:
          description: "With the access `run`: the tasks that the token may start"
          type: array
          items:
            type: object
            properties:
              id:
                type: string
              name:
                type: string
                minLength: 1
                maxLength: 200
              params:
                type: object
                propertyNames:
                  type: string
                  maxLength: 64
                  pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
                additionalProperties:
                  type: object
                  properties:
                    default:
                      description: Without it the parameter is required
                      type: string
                      maxLength: 100000
                    description:
                      type: string
                      maxLength: 100000
                    secret:
                      description: Never logged, shown or stored in the clear
                      type: boolean
                    from:
                      description: The stored secret that gives its value, unless the caller does
                      type: string
                      pattern: ^\w[\w.-]{0,63}$
                    file:
                      description: The caller gives the id of an uploaded file, and the task sees its path
                      type: boolean
                    raw:
                      description: Put as it is, unescaped, at a shell's prompt or into an address
                      type: boolean
                  additionalProperties: false
            required:
              - id
              - name
            additionalProperties: false
      required:
        - version
        - desktop
        - access
      additionalProperties: false
    Analysis:
      type: object
      properties:
        warnings:
          type: array
          items:
            type: string
        loops:
          description: The rows that the recording worked on, each an offer to do the same for every row
          type: array
          items:
            type: object
            properties:
              each:
                type: string
                description: The text of the row. Send it as `each`
              columns:
                type: array
                items:
                  type: string
                description: The table's headers
              rows:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
                description: How many rows the table showed
              window:
                type: string
                description: The title of the table's window
            required:
              - each
              - columns
              - rows
              - window
            additionalProperties: false
        each:
          description: The row that the loop was made from
          type: string
        dropped:
          description: The gestures that the rules leave out
          type: array
          items:
            type: object
            properties:
              frames:
                type: array
                items:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                description: Send them in `restore` to put it back
              description:
                type: string
              reason:
                type: string
              restored:
                description: It was put back by this request
                type: boolean
            required:
              - frames
              - description
              - reason
            additionalProperties: false
        weak:
          description: The steps that a run cannot check, or find surely
          type: array
          items:
            type: object
            properties:
              step:
                type: string
                description: Its number as a person counts, such as `3` or `2.1`
              reason:
                type: string
            required:
              - step
              - reason
            additionalProperties: false
        outcome:
          description: The checks that were learned from what the demonstration achieved
          type: array
          items:
            type: object
            properties:
              step:
                type: string
                description: Its number as a person counts, such as `3` or `2.1`
              description:
                type: string
            required:
              - step
              - description
            additionalProperties: false
        places:
          description: Every place that a parameter will change. A secret has the name of its field in its `description`
          type: array
          items:
            type: object
            properties:
              param:
                type: string
              step:
                type: string
                description: Its number as a person counts, such as `3` or `2.1`
              field:
                type: string
                description: Such as `text`, `name`, `near`, `title` or `appears`
              template:
                type: string
                description: The whole text, with its placeholders
              frames:
                type: array
                items:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
            required:
              - param
              - step
              - field
              - template
            additionalProperties: false
        values:
          description: The recorded value of each parameter, also of those that were kept from the earlier task
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
        replaces:
          description: The task of which this is, or would be, the next version
          type: object
          properties:
            id:
              type: string
            name:
              type: string
            version:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
          required:
            - id
            - name
            - version
          additionalProperties: false
        nameTaken:
          description: Another task has this name, so saving under it is refused
          type: boolean
        losses:
          description: The edits and parameters of the earlier task that this one lacks
          type: array
          items:
            type: string
        skipped:
          description: Why Claude was not asked
          type: string
        usage:
          $ref: "#/components/schemas/Usage"
        changes:
          description: "What Claude changed: a unified diff against the task that the rules made"
          type: string
      required:
        - warnings
      additionalProperties: false
    AnalyzeRequestInput:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          description: An empty one removes that of the earlier task
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          description: Typed values to turn into parameters, by name. A task that is analyzed again also keeps those that it has
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 100000
        dropParams:
          description: Parameters of the earlier task that are to be plain text again
          maxItems: 200
          type: array
          items:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
        keepLiteral:
          description: "Frames whose typed text no parameter may change: the `frames` of an entry of `analysis.places`"
          maxItems: 2000
          type: array
          items:
            type: integer
            minimum: -9007199254740991
            maximum: 9007199254740991
        each:
          description: The text of a cell in the row that was worked on. That work is then done for every row of its table. A task that is analyzed again keeps its loop, unless this is null
          anyOf:
            - type: string
              minLength: 1
              maxLength: 100000
            - type: "null"
        restore:
          description: "Frames to put back as steps: the `frames` of entries of `analysis.dropped`"
          maxItems: 2000
          type: array
          items:
            type: integer
            minimum: -9007199254740991
            maximum: 9007199254740991
        into:
          description: Mends that task, as a new version, instead of making one
          $ref: "#/components/schemas/IntoInput"
        evolution:
          type: string
          enum:
            - propose
            - auto
            - off
        claude:
          description: On when there is a key
          type: boolean
        replace:
          description: "`false` refuses to save a version that has `analysis.losses`"
          type: boolean
        save:
          description: "`false` gives a preview. By default `true`"
          type: boolean
      additionalProperties: false
    AnalyzedTask:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        finally:
          description: Done after a pass, a failure or a timeout, but not after a cancel or a person's stop
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 2
        recordingId:
          type:
            - string
            - "null"
        warnings:
          type: array
          items:
            type: string
          description: What a run of it will not be able to check, or to find surely
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        analysis:
          $ref: "#/components/schemas/Analysis"
      required:
        - name
        - steps
        - id
        - version
        - formatVersion
        - recordingId
        - warnings
        - createdAt
        - updatedAt
        - analysis
      additionalProperties: false
    Check:
      type: object
      properties:
        text:
          description: This text is on the screen, in the current window
          type: string
          minLength: 1
          maxLength: 100000
        target:
          description: This element is there
          $ref: "#/components/schemas/Target"
        window:
          description: This window is open; with `text` or `target`, where to look
          $ref: "#/components/schemas/WindowRef"
        file:
          description: This file or folder exists
          type: string
          minLength: 1
          maxLength: 100000
        value:
          description: A text, usually a placeholder
          type: string
          maxLength: 100000
        http:
          description: The answer's body. A status outside 2xx is a failure
          $ref: "#/components/schemas/HttpRequest"
        sql:
          description: The first value of the first row, or as a table all rows
          $ref: "#/components/schemas/SqlQuery"
        appears:
          description: The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words
          type: string
          minLength: 1
          maxLength: 100000
        disappears:
          description: The last input made this line of text go away
          type: string
          minLength: 1
          maxLength: 100000
        page:
          description: The path of the browser's page, with `#` and `*` as in `appears`
          type: string
          minLength: 1
          maxLength: 100000
        contains:
          type: string
          maxLength: 100000
        equals:
          type: string
          maxLength: 100000
        matches:
          description: A regular expression. The values of its placeholders are plain text
          type: string
          minLength: 1
          maxLength: 100000
        above:
          anyOf:
            - type: string
              minLength: 1
              maxLength: 100000
            - type: number
        below:
          anyOf:
            - type: string
              minLength: 1
              maxLength: 100000
            - type: number
        state:
          description: With `target`
          type: object
          properties:
            focused:
              type: boolean
            checked:
              type: boolean
            mixed:
              description: A tick box that is partly ticked, which is neither checked nor unchecked
              type: boolean
            selected:
              type: boolean
            expanded:
              type: boolean
            enabled:
              type: boolean
          additionalProperties: false
        changed:
          description: "With `file`: it was written since the run began"
          type: boolean
        empty:
          description: "With `file`: it has no content"
          type: boolean
        inTable:
          description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
          type: boolean
        tookMs:
          description: "With `appears`: how long that took in the demonstration"
          type: integer
          minimum: 0
          maximum: 3600000
        absent:
          description: Expect that it is not there, or does not pass the tests
          type: boolean
        all:
          minItems: 1
          maxItems: 100
          type: array
          items:
            $ref: "#/components/schemas/Check"
        any:
          minItems: 1
          maxItems: 100
          type: array
          items:
            $ref: "#/components/schemas/Check"
      additionalProperties: false
    CheckInput:
      type: object
      properties:
        text:
          description: This text is on the screen, in the current window
          type: string
          minLength: 1
          maxLength: 100000
        target:
          description: This element is there
          $ref: "#/components/schemas/TargetInput"
        window:
          description: This window is open; with `text` or `target`, where to look
          $ref: "#/components/schemas/WindowRefInput"
        file:
          description: This file or folder exists
          type: string
          minLength: 1
          maxLength: 100000
        value:
          description: A text, usually a placeholder
          type: string
          maxLength: 100000
        http:
          description: The answer's body. A status outside 2xx is a failure
          $ref: "#/components/schemas/HttpRequestInput"
        sql:
          description: The first value of the first row, or as a table all rows
          $ref: "#/components/schemas/SqlQueryInput"
        appears:
          description: The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words
          type: string
          minLength: 1
          maxLength: 100000
        disappears:
          description: The last input made this line of text go away
          type: string
          minLength: 1
          maxLength: 100000
        page:
          description: The path of the browser's page, with `#` and `*` as in `appears`
          type: string
          minLength: 1
          maxLength: 100000
        contains:
          type: string
          maxLength: 100000
        equals:
          type: string
          maxLength: 100000
        matches:
          description: A regular expression. The values of its placeholders are plain text
          type: string
          minLength: 1
          maxLength: 100000
        above:
          anyOf:
            - type: string
              minLength: 1
              maxLength: 100000
            - type: number
        below:
          anyOf:
            - type: string
              minLength: 1
              maxLength: 100000
            - type: number
        state:
          description: With `target`
          type: object
          properties:
            focused:
              type: boolean
            checked:
              type: boolean
            mixed:
              description: A tick box that is partly ticked, which is neither checked nor unchecked
              type: boolean
            selected:
              type: boolean
            expanded:
              type: boolean
            enabled:
              type: boolean
          additionalProperties: false
        changed:
          description: "With `file`: it was written since the run began"
          type: boolean
        empty:
          description: "With `file`: it has no content"
          type: boolean
        inTable:
          description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
          type: boolean
        tookMs:
          description: "With `appears`: how long that took in the demonstration"
          type: integer
          minimum: 0
          maximum: 3600000
        absent:
          description: Expect that it is not there, or does not pass the tests
          type: boolean
        all:
          minItems: 1
          maxItems: 100
          type: array
          items:
            $ref: "#/components/schemas/CheckInput"
        any:
          minItems: 1
          maxItems: 100
          type: array
          items:
            $ref: "#/components/schemas/CheckInput"
      additionalProperties: false
    Desktop:
      type: object
      properties:
        name:
          type: string
        pools:
          type: array
          items:
            type: string
        status:
          type: string
          enum:
            - idle
            - running
            - recording
            - busy
            - down
            - offline
          description: "`down`: its daemon has no screen to work on. `offline`: its daemon is silent"
        detail:
          description: The task that it runs, what keeps it busy, or why it is down
          type: string
        runId:
          type: string
        recordingId:
          type: string
        self:
          type: boolean
          description: It is this daemon's own
        seenAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
      required:
        - name
        - pools
        - status
        - self
        - seenAt
      additionalProperties: false
    Effect:
      type: object
      properties:
        opened:
          description: This window opened
          $ref: "#/components/schemas/WindowRef"
        closed:
          description: The step's window closed
          type: boolean
        popup:
          description: A menu or list opened or closed
          type: string
          enum:
            - opened
            - closed
        title:
          description: The window's title changed
          type: boolean
        state:
          description: The target came into this state
          type: object
          properties:
            focused:
              type: boolean
            checked:
              type: boolean
            mixed:
              description: A tick box that is partly ticked, which is neither checked nor unchecked
              type: boolean
            selected:
              type: boolean
            expanded:
              type: boolean
            enabled:
              type: boolean
          additionalProperties: false
        gone:
          description: The target itself went away
          type: boolean
        value:
          description: The field came to hold the typed text
          type: boolean
        whole:
          description: The typed text was all that the field then held, so a replay replaces what it finds there
          type: boolean
        fills:
          description: This field or drop-down list came to show this value
          type: object
          properties:
            field:
              $ref: "#/components/schemas/Target"
            value:
              type: string
              maxLength: 100000
          required:
            - field
            - value
          additionalProperties: false
        selection:
          description: Exactly the rows with these words came to be selected
          maxItems: 1000
          type: array
          items:
            type: string
            maxLength: 100000
        chosen:
          description: The keys came to the row or option with these words
          type: string
          maxLength: 100000
        unseenChoice:
          description: The recording did not see what these arrow keys picked, so a replay stops if they would pick from a list
          type: boolean
        clipboard:
          description: Something was copied
          type: boolean
        prompt:
          description: The command ended, and the shell's prompt came back
          type: boolean
        shellComplains:
          description: The shell said that it could not run something. Without this, such a message fails the run
          type: boolean
        alarms:
          description: "Which of these followed it: an alert, a dialog inside the window, a field marked invalid, the end of the app. Any other fails the run"
          type: array
          items:
            type: string
            enum:
              - alert
              - dialog
              - invalid
              - exit
        screen:
          description: Pixels outside the target changed, carets and clocks aside
          type: boolean
        area:
          description: Where they changed, relative to the window
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
      additionalProperties: false
      description: What a step did when it was recorded; empty if it did nothing visible
    EffectInput:
      type: object
      properties:
        opened:
          description: This window opened
          $ref: "#/components/schemas/WindowRefInput"
        closed:
          description: The step's window closed
          type: boolean
        popup:
          description: A menu or list opened or closed
          type: string
          enum:
            - opened
            - closed
        title:
          description: The window's title changed
          type: boolean
        state:
          description: The target came into this state
          type: object
          properties:
            focused:
              type: boolean
            checked:
              type: boolean
            mixed:
              description: A tick box that is partly ticked, which is neither checked nor unchecked
              type: boolean
            selected:
              type: boolean
            expanded:
              type: boolean
            enabled:
              type: boolean
          additionalProperties: false
        gone:
          description: The target itself went away
          type: boolean
        value:
          description: The field came to hold the typed text
          type: boolean
        whole:
          description: The typed text was all that the field then held, so a replay replaces what it finds there
          type: boolean
        fills:
          description: This field or drop-down list came to show this value
          type: object
          properties:
            field:
              $ref: "#/components/schemas/TargetInput"
            value:
              type: string
              maxLength: 100000
          required:
            - field
            - value
          additionalProperties: false
        selection:
          description: Exactly the rows with these words came to be selected
          maxItems: 1000
          type: array
          items:
            type: string
            maxLength: 100000
        chosen:
          description: The keys came to the row or option with these words
          type: string
          maxLength: 100000
        unseenChoice:
          description: The recording did not see what these arrow keys picked, so a replay stops if they would pick from a list
          type: boolean
        clipboard:
          description: Something was copied
          type: boolean
        prompt:
          description: The command ended, and the shell's prompt came back
          type: boolean
        shellComplains:
          description: The shell said that it could not run something. Without this, such a message fails the run
          type: boolean
        alarms:
          description: "Which of these followed it: an alert, a dialog inside the window, a field marked invalid, the end of the app. Any other fails the run"
          type: array
          items:
            type: string
            enum:
              - alert
              - dialog
              - invalid
              - exit
        screen:
          description: Pixels outside the target changed, carets and clocks aside
          type: boolean
        area:
          description: Where they changed, relative to the window
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
      additionalProperties: false
      description: What a step did when it was recorded; empty if it did nothing visible
    Frame:
      type: object
      properties:
        index:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: From 1
        at:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        event:
          oneOf:
            - type: object
              properties:
                type:
                  type: string
                  const: click
                point:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                  required:
                    - x
                    - y
                  additionalProperties: false
                modifiers:
                  type: array
                  items:
                    type: string
                    enum:
                      - ctrl
                      - alt
                      - shift
                      - super
                button:
                  type: string
                  enum:
                    - left
                    - middle
                    - right
                    - back
                    - forward
                count:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
              required:
                - type
                - point
                - modifiers
                - button
                - count
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: drag
                point:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                  required:
                    - x
                    - y
                  additionalProperties: false
                modifiers:
                  type: array
                  items:
                    type: string
                    enum:
                      - ctrl
                      - alt
                      - shift
                      - super
                button:
                  type: string
                  enum:
                    - left
                    - middle
                    - right
                    - back
                    - forward
                to:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                  required:
                    - x
                    - y
                  additionalProperties: false
              required:
                - type
                - point
                - modifiers
                - button
                - to
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: scroll
                point:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                  required:
                    - x
                    - y
                  additionalProperties: false
                modifiers:
                  type: array
                  items:
                    type: string
                    enum:
                      - ctrl
                      - alt
                      - shift
                      - super
                direction:
                  type: string
                  enum:
                    - up
                    - down
                    - left
                    - right
                amount:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
              required:
                - type
                - point
                - modifiers
                - direction
                - amount
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: hover
                point:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                  required:
                    - x
                    - y
                  additionalProperties: false
                modifiers:
                  type: array
                  items:
                    type: string
                    enum:
                      - ctrl
                      - alt
                      - shift
                      - super
              required:
                - type
                - point
                - modifiers
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: text
                text:
                  type: string
              required:
                - type
                - text
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: secret
                unsure:
                  description: It could not be told whether the typing was hidden
                  type: boolean
              required:
                - type
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: key
                keys:
                  type: string
              required:
                - type
                - keys
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: window
              required:
                - type
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: mark
                point:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                  required:
                    - x
                    - y
                  additionalProperties: false
                modifiers:
                  type: array
                  items:
                    type: string
                    enum:
                      - ctrl
                      - alt
                      - shift
                      - super
                kind:
                  type: string
                  enum:
                    - expect
                    - read
                    - point
                as:
                  type: string
                value:
                  description: What the marked element showed
                  type: string
                checked:
                  type: boolean
              required:
                - type
                - point
                - modifiers
                - kind
              additionalProperties: false
            - type: object
              properties:
                type:
                  type: string
                  const: shown
                text:
                  type: string
                  description: The window is expected to show this
              required:
                - type
                - text
              additionalProperties: false
        window:
          type: object
          properties:
            id:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            title:
              type: string
            class:
              type: string
            kind:
              type: string
              enum:
                - normal
                - dialog
                - desktop
                - dock
            command:
              type: array
              items:
                type: string
            cwd:
              type: string
            url:
              type: string
            document:
              type: string
            parent:
              description: The window that a dialog belongs to
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            box:
              type: object
              properties:
                x:
                  type: number
                y:
                  type: number
                width:
                  type: number
                height:
                  type: number
              required:
                - x
                - y
                - width
                - height
              additionalProperties: false
            accessible:
              type: boolean
            controller:
              description: The terminal in which `reprise record` runs, or the dashboard
              type: boolean
          required:
            - id
            - title
            - class
            - kind
            - command
            - box
            - accessible
          additionalProperties: false
        target:
          description: What was under the pointer just before the press
          $ref: "#/components/schemas/Target"
        popup:
          description: The open menu or list under the pointer, on the screen
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
        surface:
          description: "Where no tree described the target in time: its window or popup without loss, and where that lay on the screen"
          type: object
          properties:
            box:
              type: object
              properties:
                x:
                  type: number
                y:
                  type: number
                width:
                  type: number
                height:
                  type: number
              required:
                - x
                - y
                - width
                - height
              additionalProperties: false
            image:
              type: string
              pattern: ^[0-9a-f]{64}$
              description: The SHA-256 of a PNG file
            imageBeforeHover:
              type: string
              pattern: ^[0-9a-f]{64}$
              description: The SHA-256 of a PNG file
          required:
            - box
            - image
          additionalProperties: false
        row:
          description: All the words of the target's row or group
          type: array
          items:
            type: string
        shared:
          description: Those of them that the rows of all its twins had too
          type: array
          items:
            type: string
        heading:
          description: The heading over a button that had no twin
          type: string
        rowUnread:
          description: The target was gone before its row could be read
          type: boolean
        readLate:
          description: The tree answered after the press, so it may have shown the result
          type: boolean
        unproved:
          description: Nothing was found that tells the target from its twins
          type: boolean
        drop:
          description: Where a drag ended
          type: object
          properties:
            target:
              $ref: "#/components/schemas/Target"
            window:
              type: object
              properties:
                id:
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                title:
                  type: string
                class:
                  type: string
                kind:
                  type: string
                  enum:
                    - normal
                    - dialog
                    - desktop
                    - dock
                command:
                  type: array
                  items:
                    type: string
                cwd:
                  type: string
                url:
                  type: string
                document:
                  type: string
                parent:
                  description: The window that a dialog belongs to
                  type: integer
                  minimum: -9007199254740991
                  maximum: 9007199254740991
                box:
                  type: object
                  properties:
                    x:
                      type: number
                    y:
                      type: number
                    width:
                      type: number
                    height:
                      type: number
                  required:
                    - x
                    - y
                    - width
                    - height
                  additionalProperties: false
                accessible:
                  type: boolean
                controller:
                  description: The terminal in which `reprise record` runs, or the dashboard
                  type: boolean
              required:
                - id
                - title
                - class
                - kind
                - command
                - box
                - accessible
              additionalProperties: false
          required:
            - target
          additionalProperties: false
        focus:
          type: object
          properties:
            element:
              $ref: "#/components/schemas/Target"
            siblings:
              type: array
              items:
                $ref: "#/components/schemas/Target"
            empty:
              description: It is a one-line field that held nothing
              type: boolean
            chosen:
              description: Its row or option
              type: string
          required:
            - element
            - siblings
          additionalProperties: false
        effect:
          description: Absent until it is known
          type: object
          properties:
            opened:
              description: This window opened
              $ref: "#/components/schemas/WindowRef"
            closed:
              description: The step's window closed
              type: boolean
            popup:
              description: A menu or list opened or closed
              type: string
              enum:
                - opened
                - closed
            title:
              description: The window's title changed
              type: boolean
            state:
              description: The target came into this state
              type: object
              properties:
                focused:
                  type: boolean
                checked:
                  type: boolean
                mixed:
                  description: A tick box that is partly ticked, which is neither checked nor unchecked
                  type: boolean
                selected:
                  type: boolean
                expanded:
                  type: boolean
                enabled:
                  type: boolean
              additionalProperties: false
            gone:
              description: The target itself went away
              type: boolean
            value:
              description: The field came to hold the typed text
              type: boolean
            whole:
              description: The typed text was all that the field then held, so a replay replaces what it finds there
              type: boolean
            fills:
              description: This field or drop-down list came to show this value
              type: object
              properties:
                field:
                  $ref: "#/components/schemas/Target"
                value:
                  type: string
                  maxLength: 100000
              required:
                - field
                - value
              additionalProperties: false
            selection:
              description: Exactly the rows with these words came to be selected
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            chosen:
              description: The keys came to the row or option with these words
              type: string
              maxLength: 100000
            unseenChoice:
              description: The recording did not see what these arrow keys picked, so a replay stops if they would pick from a list
              type: boolean
            clipboard:
              description: Something was copied
              type: boolean
            prompt:
              description: The command ended, and the shell's prompt came back
              type: boolean
            shellComplains:
              description: The shell said that it could not run something. Without this, such a message fails the run
              type: boolean
            alarms:
              description: "Which of these followed it: an alert, a dialog inside the window, a field marked invalid, the end of the app. Any other fails the run"
              type: array
              items:
                type: string
                enum:
                  - alert
                  - dialog
                  - invalid
                  - exit
            screen:
              description: Pixels outside the target changed, carets and clocks aside
              type: boolean
            area:
              description: Where they changed, relative to the window
              type: object
              properties:
                x:
                  type: number
                y:
                  type: number
                width:
                  type: number
                height:
                  type: number
              required:
                - x
                - y
                - width
                - height
              additionalProperties: false
            disabled:
              description: The target was disabled before the press and after it
              type: boolean
            heldLength:
              description: How many letters and digits the field held after the typing
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            completion:
              description: What the app added to the typed text by itself
              type: string
            caret:
              type: object
              properties:
                before:
                  type: string
                  maxLength: 100000
                after:
                  type: string
                  maxLength: 100000
                atEnd:
                  type: boolean
              additionalProperties: false
              description: "Where a click puts the caret: between these texts, in which a line break is the edge of a line, or after all the text"
            renamed:
              description: The field of `fills` has another name now, and cannot be found to be read back
              type: boolean
            openedByApp:
              description: The window of `opened` is a dialog of the step's own window or app
              type: boolean
            takesTyping:
              description: The field of `fills` can be typed into
              type: boolean
          additionalProperties: false
        screenshots:
          type: object
          properties:
            full:
              type: string
            window:
              type: string
          additionalProperties: false
          description: "From just before the event. On disk: file names in the recording's folder. In the API: links"
      required:
        - index
        - at
        - event
        - screenshots
      additionalProperties: false
    Health:
      type: object
      properties:
        status:
          type: string
          enum:
            - ok
            - down
        down:
          description: Each part that is down, and why
          type: object
          propertyNames:
            type: string
            enum:
              - redis
              - desktop
              - disk
              - database
          additionalProperties:
            type: string
      required:
        - status
      additionalProperties: false
    HttpRequest:
      type: object
      properties:
        url:
          type: string
          minLength: 1
          maxLength: 100000
        method:
          description: Only a GET is ever asked twice
          type: string
          enum:
            - GET
            - POST
            - PUT
            - PATCH
            - DELETE
        headers:
          type: object
          propertyNames:
            type: string
            pattern: ^[\w!#$%&'*+.^`|~-]+$
          additionalProperties:
            type: string
            maxLength: 100000
        body:
          description: A text, or a list or an object, which is sent as JSON
          $ref: "#/components/schemas/WrittenValue"
      required:
        - url
      additionalProperties: false
    HttpRequestInput:
      type: object
      properties:
        url:
          type: string
          minLength: 1
          maxLength: 100000
        method:
          description: Only a GET is ever asked twice
          type: string
          enum:
            - GET
            - POST
            - PUT
            - PATCH
            - DELETE
        headers:
          type: object
          propertyNames:
            type: string
            pattern: ^[\w!#$%&'*+.^`|~-]+$
          additionalProperties:
            type: string
            maxLength: 100000
        body:
          description: A text, or a list or an object, which is sent as JSON
          $ref: "#/components/schemas/WrittenValueInput"
      required:
        - url
      additionalProperties: false
    ImportedTask:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        finally:
          description: Done after a pass, a failure or a timeout, but not after a cancel or a person's stop
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 2
        recordingId:
          type:
            - string
            - "null"
        warnings:
          type: array
          items:
            type: string
          description: What a run of it will not be able to check, or to find surely
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        commands:
          type: array
          items:
            type: string
          description: The apps, scripts and terminal commands that a run would start
        called:
          type: array
          items:
            type: string
          description: The names of the tasks that come with it
        unchanged:
          type: boolean
          description: The daemon has just this task already
      required:
        - name
        - steps
        - commands
        - called
        - unchanged
      additionalProperties: false
    IntoInput:
      type: object
      properties:
        task:
          type: string
          minLength: 1
          maxLength: 200
          description: Its name or id
        from:
          anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              pattern: ^(finally\.)?[1-9]\d*(\.(else\.|fallback\.)?[1-9]\d*)*$
          description: The first step to replace. One more than the last step appends
        to:
          description: The last step to replace. Without it, the recording goes in before `from`
          anyOf:
            - type: integer
              minimum: 1
              maximum: 9007199254740991
            - type: string
              pattern: ^(finally\.)?[1-9]\d*(\.(else\.|fallback\.)?[1-9]\d*)*$
        only:
          description: Step `from` stays, and gets as its target the control of the last `point` mark, or else of the last click
          type: string
          const: target
        version:
          description: The version that the numbers refer to. Any other is a conflict
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - task
        - from
      additionalProperties: false
    Mark:
      type: object
      properties:
        kind:
          type: string
          enum:
            - expect
            - read
            - point
            - pause
            - resume
          description: "`expect` and `read` make a step of what is under the pointer. `point` names that control for `into.only`, without a click. No input is recorded from `pause` to `resume`"
        description:
          type: string
          description: What was understood, as the sign on the screen says it
      required:
        - kind
        - description
      additionalProperties: false
    MarkRequestInput:
      type: object
      properties:
        kind:
          type: string
          enum:
            - expect
            - read
            - point
            - pause
            - resume
          description: "`expect` and `read` make a step of what is under the pointer. `point` names that control for `into.only`, without a click. No input is recorded from `pause` to `resume`"
        as:
          description: "With `read`: the name of the output. By default it is named after its label"
          type: string
          maxLength: 64
          pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
        text:
          description: "With `expect`: a text that the active window shows, in place of what is under the pointer"
          type: string
          minLength: 1
          maxLength: 100000
        delayMs:
          description: Time for the person to move the pointer there first
          type: integer
          minimum: 0
          maximum: 20000
      required:
        - kind
      additionalProperties: false
    Notice:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: recording.started
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            recordingId:
              type: string
          required:
            - type
            - at
            - recordingId
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: recording.frame
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            recordingId:
              type: string
            index:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
          required:
            - type
            - at
            - recordingId
            - index
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: recording.marked
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            recordingId:
              type: string
            kind:
              type: string
              enum:
                - expect
                - read
                - point
                - pause
                - resume
              description: "`expect` and `read` make a step of what is under the pointer. `point` names that control for `into.only`, without a click. No input is recorded from `pause` to `resume`"
            description:
              type: string
              description: What was understood, as the sign on the screen says it
          required:
            - type
            - at
            - recordingId
            - kind
            - description
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: recording.warning
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            recordingId:
              type: string
            message:
              type: string
          required:
            - type
            - at
            - recordingId
            - message
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: recording.stopped
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            recordingId:
              type: string
            frameCount:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            error:
              type:
                - string
                - "null"
          required:
            - type
            - at
            - recordingId
            - frameCount
            - error
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: recording.deleted
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            recordingId:
              type: string
          required:
            - type
            - at
            - recordingId
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: task.created
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            taskId:
              type: string
            name:
              type: string
          required:
            - type
            - at
            - taskId
            - name
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: task.updated
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            taskId:
              type: string
            name:
              type: string
            version:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            reason:
              type: string
          required:
            - type
            - at
            - taskId
            - name
            - version
            - reason
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: task.proposal
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            taskId:
              type: string
            name:
              type: string
            proposalId:
              type: string
            status:
              type: string
              enum:
                - pending
                - approved
                - kept
                - reverted
                - rejected
                - stale
              description: "An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails with it or a person rolls it back. A `stale` one was overtaken by another change to its steps"
          required:
            - type
            - at
            - taskId
            - name
            - proposalId
            - status
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: task.deleted
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            taskId:
              type: string
            name:
              type: string
          required:
            - type
            - at
            - taskId
            - name
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: run.deleted
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            id:
              type: string
            taskId:
              type: string
          required:
            - type
            - at
            - id
            - taskId
          additionalProperties: false
    Problem:
      type: object
      properties:
        status:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        title:
          type: string
        code:
          type: string
          enum:
            - malformed_body
            - invalid_request
            - invalid_param
            - unknown_desktop
            - analysis_failed
            - unauthorized
            - read_only
            - not_allowed
            - foreign_origin
            - foreign_host
            - not_found
            - name_taken
            - version_conflict
            - already_decided
            - would_lose_edits
            - idempotency_conflict
            - ambiguous_desktop
            - desktop_busy
            - in_use
            - tool_failed
            - mark_failed
            - too_large
            - upgrade_required
            - queue_full
            - rate_limited
            - too_many_subscribers
            - internal
            - unavailable
            - disk_full
        detail:
          type: string
          description: Names the field or id at fault
      required:
        - status
        - title
        - code
        - detail
      additionalProperties: false
      description: What went wrong
    Proposal:
      type: object
      properties:
        id:
          type: string
        taskId:
          type: string
        taskName:
          type: string
        kind:
          type: string
          enum:
            - heal
            - graduate
        status:
          type: string
          enum:
            - pending
            - approved
            - kept
            - reverted
            - rejected
            - stale
          description: "An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails with it or a person rolls it back. A `stale` one was overtaken by another change to its steps"
        reason:
          type: string
        diff:
          type: string
          description: A unified diff of the task's YAML
        runId:
          type: string
          description: The run that gave rise to it
        version:
          anyOf:
            - type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            - type: "null"
          description: The version of the task that its approval made
        usage:
          anyOf:
            - $ref: "#/components/schemas/Usage"
            - type: "null"
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
      required:
        - id
        - taskId
        - taskName
        - kind
        - status
        - reason
        - diff
        - runId
        - version
        - usage
        - createdAt
        - updatedAt
      additionalProperties: false
    Recording:
      type: object
      properties:
        id:
          type: string
        name:
          type:
            - string
            - "null"
        status:
          type: string
          enum:
            - recording
            - stopped
            - interrupted
        paused:
          description: It goes on, but takes no input until it is resumed
          type: boolean
        frameCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: The frames that are on disk
        warnings:
          type: array
          items:
            type: string
        error:
          description: What interrupted it
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        endedAt:
          anyOf:
            - type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            - type: "null"
      required:
        - id
        - name
        - status
        - frameCount
        - warnings
        - error
        - createdAt
        - endedAt
      additionalProperties: false
    RecordingRequestInput:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        from:
          description: "`agents` records only own pointers, and none of the person's input"
          type: string
          enum:
            - anyone
            - agents
        terminalPids:
          description: The processes of the terminal that will stop the recording; the way back to it is left out, and the recording ends with the first one listed
          maxItems: 100
          type: array
          items:
            type: integer
            minimum: 1
            maximum: 9007199254740991
      additionalProperties: false
    Run:
      type: object
      properties:
        id:
          type: string
        taskId:
          type: string
        taskName:
          type: string
        taskVersion:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        desktop:
          description: Null while it waits in a pool
          type:
            - string
            - "null"
        pool:
          type:
            - string
            - "null"
        status:
          type: string
          enum:
            - queued
            - running
            - passed
            - failed
            - cancelled
            - interrupted
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        startedAt:
          anyOf:
            - type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            - type: "null"
        endedAt:
          anyOf:
            - type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            - type: "null"
        durationMs:
          type:
            - number
            - "null"
        params:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
          description: Without the secret ones
        options:
          type: object
          properties:
            stepTimeoutMs:
              default: 30000
              description: Retries included
              type: integer
              minimum: 1
              maximum: 3600000
            verify:
              default: true
              description: "`false` drops the state and Claude checks"
              type: boolean
            confidence:
              default: 0.85
              description: The least score of an image match
              type: number
              minimum: 0
              maximum: 1
            evolve:
              default: true
              description: "`false`: UI steps only, and the task is not changed"
              type: boolean
            locators:
              default:
                - cdp
                - atspi
                - ocr
                - image
                - claude
                - coordinate
              minItems: 1
              type: array
              items:
                type: string
                enum:
                  - cdp
                  - atspi
                  - ocr
                  - image
                  - claude
                  - coordinate
            pointer:
              default: shared
              type: string
              enum:
                - shared
                - own
            maxCostUsd:
              description: The most to spend on Claude; REPRISE_CLAUDE_RUN_USD by default
              type: number
              minimum: 0
            from:
              description: The first step to do, from 1
              type: integer
              minimum: 1
              maximum: 9007199254740991
            to:
              description: The last step to do
              type: integer
              minimum: 1
              maximum: 9007199254740991
            round:
              description: "Where step `from` is an `each`: the first item of its list to do, from 1"
              type: integer
              minimum: 1
              maximum: 9007199254740991
            outputs:
              description: What the steps before `from` gave
              type: object
              propertyNames:
                type: string
              additionalProperties:
                $ref: "#/components/schemas/Value"
            isolated:
              description: On a throw-away virtual desktop, beside other such runs
              type: boolean
            dryRun:
              default: false
              description: Show what the next step would act on, and send nothing
              type: boolean
          required:
            - stepTimeoutMs
            - verify
            - confidence
            - evolve
            - locators
            - pointer
            - dryRun
          additionalProperties: false
        steps:
          type: array
          items:
            $ref: "#/components/schemas/StepResult"
        outputs:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            $ref: "#/components/schemas/Value"
        artifacts:
          type: array
          items:
            type: object
            properties:
              name:
                type: string
              size:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            required:
              - name
              - size
            additionalProperties: false
          description: The files that matched the task's `artifacts`, and were written during the run
        startedBy:
          description: The token's name. The daemon's own token is called `main`
          type:
            - string
            - "null"
        proof:
          type: string
          enum:
            - none
            - screen
            - claude
            - window
            - state
            - script
            - file
            - http
            - sql
          description: The best evidence of success since the last input
        warnings:
          type: array
          items:
            type: string
          description: "What the run could not check: the warnings of its steps"
        costUsd:
          type:
            - number
            - "null"
        usage:
          anyOf:
            - $ref: "#/components/schemas/Usage"
            - type: "null"
          description: Null if Claude was not asked
        error:
          anyOf:
            - $ref: "#/components/schemas/RunError"
            - type: "null"
      required:
        - id
        - taskId
        - taskName
        - taskVersion
        - desktop
        - pool
        - status
        - createdAt
        - startedAt
        - endedAt
        - durationMs
        - params
        - options
        - steps
        - outputs
        - artifacts
        - startedBy
        - proof
        - warnings
        - costUsd
        - usage
        - error
      additionalProperties: false
    RunError:
      type: object
      properties:
        code:
          type: string
          enum:
            - target_not_found
            - target_ambiguous
            - target_not_ready
            - no_effect
            - wrong_window
            - wrong_field
            - unexpected_dialog
            - app_not_started
            - app_not_responding
            - app_crashed
            - app_complained
            - expectation_failed
            - script_failed
            - read_failed
            - invalid_param
            - invalid_value
            - limit_exceeded
            - timed_out
            - desktop_locked
            - desktop_unavailable
            - pointer_unavailable
            - stopped_by_person
            - cancelled
            - interrupted
            - not_taken
            - claude_failed
            - spending_cap
            - internal
        message:
          type: string
      required:
        - code
        - message
      additionalProperties: false
    RunEvent:
      oneOf:
        - type: object
          properties:
            type:
              type: string
              const: run.queued
            seq:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            runId:
              type: string
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            taskId:
              type: string
          required:
            - type
            - seq
            - runId
            - at
            - taskId
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: run.started
            seq:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            runId:
              type: string
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            desktop:
              type: string
          required:
            - type
            - seq
            - runId
            - at
            - desktop
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: step.started
            seq:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            runId:
              type: string
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            stepId:
              type: string
            order:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            path:
              description: "Unique in its run: `2`; `2.1` inside an `if` or a `call`; `2.else.1`; `2[7].1` in round 7 of a loop; `finally.1`. Runs of format 1 have none"
              type: string
            description:
              type: string
            screenshots:
              description: Names among the run's screenshots
              type: object
              properties:
                before:
                  type: string
                after:
                  type: string
              required:
                - before
                - after
              additionalProperties: false
          required:
            - type
            - seq
            - runId
            - at
            - stepId
            - order
            - description
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: step.log
            seq:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            runId:
              type: string
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            stepId:
              type: string
            order:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            path:
              description: "Unique in its run: `2`; `2.1` inside an `if` or a `call`; `2.else.1`; `2[7].1` in round 7 of a loop; `finally.1`. Runs of format 1 have none"
              type: string
            message:
              type: string
          required:
            - type
            - seq
            - runId
            - at
            - stepId
            - order
            - message
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: step.finished
            seq:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            runId:
              type: string
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            stepId:
              type: string
            order:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: From 1. A step inside another has the order of the task's own step that holds it
            path:
              description: "Unique in its run: `2`; `2.1` inside an `if` or a `call`; `2.else.1`; `2[7].1` in round 7 of a loop; `finally.1`. Runs of format 1 have none"
              type: string
            description:
              type: string
            status:
              type: string
              enum:
                - pending
                - running
                - passed
                - failed
                - skipped
                - cancelled
            locator:
              anyOf:
                - type: string
                  enum:
                    - cdp
                    - atspi
                    - ocr
                    - image
                    - claude
                    - coordinate
                    - script
                - type: "null"
            confidence:
              anyOf:
                - type: string
                  enum:
                    - high
                    - medium
                    - low
                - type: "null"
            verified:
              type: boolean
              description: More than a change of pixels confirmed it
            proof:
              type: string
              enum:
                - none
                - screen
                - claude
                - window
                - state
                - script
                - file
                - http
                - sql
            durationMs:
              type:
                - number
                - "null"
            log:
              type: array
              items:
                type: string
            error:
              anyOf:
                - $ref: "#/components/schemas/RunError"
                - type: "null"
            warnings:
              description: What it could not check
              type: array
              items:
                type: string
            box:
              description: Where the target was, on the screen
              type: object
              properties:
                x:
                  type: number
                y:
                  type: number
                width:
                  type: number
                height:
                  type: number
              required:
                - x
                - y
                - width
                - height
              additionalProperties: false
            candidates:
              type: array
              items:
                type: object
                properties:
                  locator:
                    type: string
                    enum:
                      - cdp
                      - atspi
                      - ocr
                      - image
                      - claude
                      - coordinate
                  role:
                    type: string
                  name:
                    type: string
                  near:
                    type: string
                  box:
                    description: On the screen
                    type: object
                    properties:
                      x:
                        type: number
                      y:
                        type: number
                      width:
                        type: number
                      height:
                        type: number
                    required:
                      - x
                      - y
                      - width
                      - height
                    additionalProperties: false
                  score:
                    description: Likeness to the target, from 0 to 1
                    type: number
                required:
                  - locator
                additionalProperties: false
            screenshots:
              description: Names among the run's screenshots
              type: object
              properties:
                before:
                  type: string
                after:
                  type: string
              required:
                - before
                - after
              additionalProperties: false
          required:
            - type
            - seq
            - runId
            - at
            - stepId
            - order
            - description
            - status
            - locator
            - confidence
            - verified
            - proof
            - durationMs
            - log
            - error
          additionalProperties: false
        - type: object
          properties:
            type:
              type: string
              const: run.finished
            seq:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            runId:
              type: string
            at:
              type: string
              format: date-time
              pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
            status:
              type: string
              enum:
                - queued
                - running
                - passed
                - failed
                - cancelled
                - interrupted
            error:
              anyOf:
                - $ref: "#/components/schemas/RunError"
                - type: "null"
          required:
            - type
            - seq
            - runId
            - at
            - status
            - error
          additionalProperties: false
    RunRequestInput:
      type: object
      properties:
        stepTimeoutMs:
          description: Retries included. By default `30000`
          type: integer
          minimum: 1
          maximum: 3600000
        verify:
          description: "`false` drops the state and Claude checks. By default `true`"
          type: boolean
        confidence:
          description: The least score of an image match. By default `0.85`
          type: number
          minimum: 0
          maximum: 1
        evolve:
          description: "`false`: UI steps only, and the task is not changed. By default `true`"
          type: boolean
        locators:
          minItems: 1
          type: array
          items:
            type: string
            enum:
              - cdp
              - atspi
              - ocr
              - image
              - claude
              - coordinate
          description: By default `["cdp","atspi","ocr","image","claude","coordinate"]`
        pointer:
          type: string
          enum:
            - shared
            - own
          description: By default `"shared"`
        maxCostUsd:
          description: The most to spend on Claude; REPRISE_CLAUDE_RUN_USD by default
          type: number
          minimum: 0
        from:
          description: The first step to do, from 1
          type: integer
          minimum: 1
          maximum: 9007199254740991
        to:
          description: The last step to do
          type: integer
          minimum: 1
          maximum: 9007199254740991
        round:
          description: "Where step `from` is an `each`: the first item of its list to do, from 1"
          type: integer
          minimum: 1
          maximum: 9007199254740991
        outputs:
          description: What the steps before `from` gave
          type: object
          propertyNames:
            type: string
          additionalProperties:
            $ref: "#/components/schemas/ValueInput"
        isolated:
          description: On a throw-away virtual desktop, beside other such runs
          type: boolean
        dryRun:
          description: Show what the next step would act on, and send nothing. By default `false`
          type: boolean
        params:
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
            maxLength: 100000
        desktop:
          type: string
          minLength: 1
          maxLength: 200
        pool:
          type: string
          minLength: 1
          maxLength: 200
        queueTimeoutMs:
          description: The run fails with `not_taken` if no desktop has taken it by then
          type: integer
          minimum: 1
          maximum: 604800000
      additionalProperties: false
    Secret:
      type: object
      properties:
        name:
          type: string
          pattern: ^\w[\w.-]{0,63}$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
      required:
        - name
        - updatedAt
      additionalProperties: false
    SharedTask:
      type: object
      properties:
        reprise:
          type: number
          enum:
            - 1
            - 2
          description: The file's format
        home:
          description: Paths under this folder move under the importing user's home
          type: string
          maxLength: 4096
          pattern: ^(\/.*)?$
        task:
          $ref: "#/components/schemas/WrittenTask"
        called:
          description: The tasks that it calls, and that those call
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/WrittenTask"
        images:
          type: object
          propertyNames:
            type: string
            pattern: ^[0-9a-f]{64}$
            description: The SHA-256 of a PNG file
          additionalProperties:
            type: string
            format: base64
            contentEncoding: base64
            pattern: ^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$
          description: The PNG of each image id
      required:
        - reprise
        - task
        - images
      additionalProperties: false
    SharedTaskInput:
      type: object
      properties:
        reprise:
          type: number
          enum:
            - 1
            - 2
          description: The file's format
        home:
          description: Paths under this folder move under the importing user's home
          type: string
          maxLength: 4096
          pattern: ^(\/.*)?$
        task:
          $ref: "#/components/schemas/WrittenTaskInput"
        called:
          description: The tasks that it calls, and that those call
          maxItems: 1000
          type: array
          items:
            $ref: "#/components/schemas/WrittenTaskInput"
        images:
          type: object
          propertyNames:
            type: string
            pattern: ^[0-9a-f]{64}$
            description: The SHA-256 of a PNG file
          additionalProperties:
            type: string
            format: base64
            contentEncoding: base64
            pattern: ^$|^(?:[0-9a-zA-Z+/]{4})*(?:(?:[0-9a-zA-Z+/]{2}==)|(?:[0-9a-zA-Z+/]{3}=))?$
          description: The PNG of each image id
      required:
        - reprise
        - task
        - images
      additionalProperties: false
    SqlQuery:
      type: object
      properties:
        database:
          type: string
          minLength: 1
          maxLength: 100000
          description: "`sqlite:PATH` or `postgres://…`. It is only read"
        query:
          type: string
          minLength: 1
          maxLength: 100000
          description: With `?` (SQLite) or `$1` (PostgreSQL) for each of `args`
        args:
          maxItems: 1000
          type: array
          items:
            anyOf:
              - type: string
                maxLength: 100000
              - type: number
      required:
        - database
        - query
      additionalProperties: false
    SqlQueryInput:
      type: object
      properties:
        database:
          type: string
          minLength: 1
          maxLength: 100000
          description: "`sqlite:PATH` or `postgres://…`. It is only read"
        query:
          type: string
          minLength: 1
          maxLength: 100000
          description: With `?` (SQLite) or `$1` (PostgreSQL) for each of `args`
        args:
          maxItems: 1000
          type: array
          items:
            anyOf:
              - type: string
                maxLength: 100000
              - type: number
      required:
        - database
        - query
      additionalProperties: false
    Step:
      oneOf:
        - type: object
          properties:
            action:
              type: string
              const: window
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            app:
              description: A command name or path; without it the window must be open already
              type: string
              minLength: 1
              maxLength: 100000
            args:
              description: Used only when the app has to be started
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            cwd:
              description: Where the app starts. A terminal's shell must be there
              type: string
              minLength: 1
              maxLength: 100000
            key:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: Steps with the same key act on the same window, whatever its title has become
            class:
              type: string
              minLength: 1
              maxLength: 100000
            document:
              description: The file or folder that the window must show
              type: string
              minLength: 1
              maxLength: 100000
            title:
              description: Plain text, which may hold parameters
              type: string
              minLength: 1
              maxLength: 100000
            url:
              description: The page that a browser must show
              type: string
              minLength: 1
              maxLength: 100000
            desktop:
              description: Show the bare desktop instead of an app
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: click
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            count:
              type: integer
              minimum: 1
              maximum: 3
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: hover
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: drag
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
            to:
              $ref: "#/components/schemas/Target"
            toWindow:
              description: Where `to` lies, if in another window
              $ref: "#/components/schemas/WindowRef"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
            - to
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: scroll
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
            direction:
              type: string
              enum:
                - up
                - down
                - left
                - right
            amount:
              description: Notches of the wheel; 3 by default
              type: integer
              minimum: 1
              maximum: 1000
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - direction
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: type
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            text:
              type: string
              maxLength: 100000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/Target"
          required:
            - action
            - text
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: adjust
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              description: A slider, a spin button, or the field of a picker
              $ref: "#/components/schemas/Target"
            value:
              type: string
              minLength: 1
              maxLength: 100000
              description: What it must come to show
          required:
            - action
            - target
            - value
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: key
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            keys:
              type: string
              minLength: 1
              maxLength: 100000
              description: One chord, such as `ctrl+s` or `Return`
            count:
              type: integer
              minimum: 1
              maximum: 1000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/Target"
          required:
            - action
            - keys
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: wait
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            ms:
              type: integer
              minimum: 0
              maximum: 3600000
          required:
            - action
            - ms
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: expect
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            text:
              description: This text is on the screen, in the current window
              type: string
              minLength: 1
              maxLength: 100000
            target:
              description: This element is there
              $ref: "#/components/schemas/Target"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRef"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequest"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQuery"
            appears:
              description: The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words
              type: string
              minLength: 1
              maxLength: 100000
            disappears:
              description: The last input made this line of text go away
              type: string
              minLength: 1
              maxLength: 100000
            page:
              description: The path of the browser's page, with `#` and `*` as in `appears`
              type: string
              minLength: 1
              maxLength: 100000
            contains:
              type: string
              maxLength: 100000
            equals:
              type: string
              maxLength: 100000
            matches:
              description: A regular expression. The values of its placeholders are plain text
              type: string
              minLength: 1
              maxLength: 100000
            above:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            below:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            state:
              description: With `target`
              type: object
              properties:
                focused:
                  type: boolean
                checked:
                  type: boolean
                mixed:
                  description: A tick box that is partly ticked, which is neither checked nor unchecked
                  type: boolean
                selected:
                  type: boolean
                expanded:
                  type: boolean
                enabled:
                  type: boolean
              additionalProperties: false
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there, or does not pass the tests
              type: boolean
            all:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/Check"
            any:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/Check"
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: read
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            target:
              description: This element is there
              $ref: "#/components/schemas/Target"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRef"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequest"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQuery"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
            format:
              description: "`text` by default. A table is a list of objects, keyed by its headers"
              type: string
              enum:
                - text
                - json
                - table
          required:
            - action
            - as
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: script
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            run:
              type: string
              minLength: 1
              maxLength: 100000
              description: 'Shell source. Parameters are never put into it: they arrive through `args` as "$1", "$2", …'
            args:
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            cwd:
              type: string
              minLength: 1
              maxLength: 100000
            shell:
              type: string
              enum:
                - sh
                - bash
            as:
              description: The name for what it prints
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
            format:
              description: "`text` by default. A table is a list of objects, keyed by its headers"
              type: string
              enum:
                - text
                - json
                - table
            fallback:
              description: The UI steps that it stands for
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/UiStep"
          required:
            - action
            - run
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: set
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
            value:
              $ref: "#/components/schemas/WrittenValue"
            append:
              description: Adds this to the list, which starts empty
              $ref: "#/components/schemas/WrittenValue"
          required:
            - action
            - as
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: call
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            task:
              type: string
              minLength: 1
              maxLength: 200
              description: Its name
            params:
              type: object
              propertyNames:
                type: string
                maxLength: 64
                pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              additionalProperties:
                type: string
                maxLength: 100000
            as:
              description: The name for its outputs
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          required:
            - action
            - task
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: break
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: close
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: if
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            when:
              $ref: "#/components/schemas/Check"
            steps:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/Step"
            else:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/Step"
          required:
            - action
            - when
            - steps
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: each
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            in:
              type: string
              minLength: 1
              maxLength: 100000
              description: A list's name, such as `rows` or `order.lines`
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: The name for each of its items
            where:
              $ref: "#/components/schemas/Check"
            key:
              description: "Inside a `repeat`: what tells that a row was done in an earlier round"
              type: string
              minLength: 1
              maxLength: 100000
            steps:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/Step"
          required:
            - action
            - in
            - as
            - steps
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: repeat
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            max:
              type: integer
              minimum: 1
              maximum: 10000
              description: The run fails if no `break` has come after this many rounds
            steps:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/Step"
          required:
            - action
            - max
            - steps
          additionalProperties: false
    StepEvidence:
      type: object
      properties:
        stepId:
          type: string
        note:
          type: string
        target:
          description: The target, in plain words
          type: string
        image:
          description: A link to the target's picture
          type: string
        screenshot:
          description: A link to the screen as it was recorded, while the recording is kept
          type: string
        box:
          description: Where the target is in `screenshot`
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
      required:
        - stepId
      additionalProperties: false
    StepInput:
      oneOf:
        - type: object
          properties:
            action:
              type: string
              const: window
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            app:
              description: A command name or path; without it the window must be open already
              type: string
              minLength: 1
              maxLength: 100000
            args:
              description: Used only when the app has to be started
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            cwd:
              description: Where the app starts. A terminal's shell must be there
              type: string
              minLength: 1
              maxLength: 100000
            key:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: Steps with the same key act on the same window, whatever its title has become
            class:
              type: string
              minLength: 1
              maxLength: 100000
            document:
              description: The file or folder that the window must show
              type: string
              minLength: 1
              maxLength: 100000
            title:
              description: Plain text, which may hold parameters
              type: string
              minLength: 1
              maxLength: 100000
            url:
              description: The page that a browser must show
              type: string
              minLength: 1
              maxLength: 100000
            desktop:
              description: Show the bare desktop instead of an app
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: click
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            count:
              type: integer
              minimum: 1
              maximum: 3
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: hover
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: drag
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            to:
              $ref: "#/components/schemas/TargetInput"
            toWindow:
              description: Where `to` lies, if in another window
              $ref: "#/components/schemas/WindowRefInput"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
            - to
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: scroll
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            direction:
              type: string
              enum:
                - up
                - down
                - left
                - right
            amount:
              description: Notches of the wheel; 3 by default
              type: integer
              minimum: 1
              maximum: 1000
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - direction
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: type
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            text:
              type: string
              maxLength: 100000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/TargetInput"
          required:
            - action
            - text
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: adjust
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              description: A slider, a spin button, or the field of a picker
              $ref: "#/components/schemas/TargetInput"
            value:
              type: string
              minLength: 1
              maxLength: 100000
              description: What it must come to show
          required:
            - action
            - target
            - value
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: key
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            keys:
              type: string
              minLength: 1
              maxLength: 100000
              description: One chord, such as `ctrl+s` or `Return`
            count:
              type: integer
              minimum: 1
              maximum: 1000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/TargetInput"
          required:
            - action
            - keys
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: wait
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            ms:
              type: integer
              minimum: 0
              maximum: 3600000
          required:
            - action
            - ms
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: expect
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            text:
              description: This text is on the screen, in the current window
              type: string
              minLength: 1
              maxLength: 100000
            target:
              description: This element is there
              $ref: "#/components/schemas/TargetInput"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRefInput"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequestInput"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQueryInput"
            appears:
              description: The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words
              type: string
              minLength: 1
              maxLength: 100000
            disappears:
              description: The last input made this line of text go away
              type: string
              minLength: 1
              maxLength: 100000
            page:
              description: The path of the browser's page, with `#` and `*` as in `appears`
              type: string
              minLength: 1
              maxLength: 100000
            contains:
              type: string
              maxLength: 100000
            equals:
              type: string
              maxLength: 100000
            matches:
              description: A regular expression. The values of its placeholders are plain text
              type: string
              minLength: 1
              maxLength: 100000
            above:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            below:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            state:
              description: With `target`
              type: object
              properties:
                focused:
                  type: boolean
                checked:
                  type: boolean
                mixed:
                  description: A tick box that is partly ticked, which is neither checked nor unchecked
                  type: boolean
                selected:
                  type: boolean
                expanded:
                  type: boolean
                enabled:
                  type: boolean
              additionalProperties: false
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there, or does not pass the tests
              type: boolean
            all:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/CheckInput"
            any:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/CheckInput"
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: read
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            target:
              description: This element is there
              $ref: "#/components/schemas/TargetInput"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRefInput"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequestInput"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQueryInput"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
            format:
              description: "`text` by default. A table is a list of objects, keyed by its headers"
              type: string
              enum:
                - text
                - json
                - table
          required:
            - action
            - as
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: script
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            run:
              type: string
              minLength: 1
              maxLength: 100000
              description: 'Shell source. Parameters are never put into it: they arrive through `args` as "$1", "$2", …'
            args:
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            cwd:
              type: string
              minLength: 1
              maxLength: 100000
            shell:
              type: string
              enum:
                - sh
                - bash
            as:
              description: The name for what it prints
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
            format:
              description: "`text` by default. A table is a list of objects, keyed by its headers"
              type: string
              enum:
                - text
                - json
                - table
            fallback:
              description: The UI steps that it stands for
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/UiStepInput"
          required:
            - action
            - run
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: set
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
            value:
              $ref: "#/components/schemas/WrittenValueInput"
            append:
              description: Adds this to the list, which starts empty
              $ref: "#/components/schemas/WrittenValueInput"
          required:
            - action
            - as
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: call
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            task:
              type: string
              minLength: 1
              maxLength: 200
              description: Its name
            params:
              type: object
              propertyNames:
                type: string
                maxLength: 64
                pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              additionalProperties:
                type: string
                maxLength: 100000
            as:
              description: The name for its outputs
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          required:
            - action
            - task
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: break
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: close
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: if
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            when:
              $ref: "#/components/schemas/CheckInput"
            steps:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/StepInput"
            else:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/StepInput"
          required:
            - action
            - when
            - steps
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: each
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            in:
              type: string
              minLength: 1
              maxLength: 100000
              description: A list's name, such as `rows` or `order.lines`
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: The name for each of its items
            where:
              $ref: "#/components/schemas/CheckInput"
            key:
              description: "Inside a `repeat`: what tells that a row was done in an earlier round"
              type: string
              minLength: 1
              maxLength: 100000
            steps:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/StepInput"
          required:
            - action
            - in
            - as
            - steps
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: repeat
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            max:
              type: integer
              minimum: 1
              maximum: 10000
              description: The run fails if no `break` has come after this many rounds
            steps:
              minItems: 1
              maxItems: 2000
              type: array
              items:
                $ref: "#/components/schemas/StepInput"
          required:
            - action
            - max
            - steps
          additionalProperties: false
    StepResult:
      type: object
      properties:
        stepId:
          type: string
        order:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: From 1. A step inside another has the order of the task's own step that holds it
        path:
          description: "Unique in its run: `2`; `2.1` inside an `if` or a `call`; `2.else.1`; `2[7].1` in round 7 of a loop; `finally.1`. Runs of format 1 have none"
          type: string
        description:
          type: string
        status:
          type: string
          enum:
            - pending
            - running
            - passed
            - failed
            - skipped
            - cancelled
        locator:
          anyOf:
            - type: string
              enum:
                - cdp
                - atspi
                - ocr
                - image
                - claude
                - coordinate
                - script
            - type: "null"
        confidence:
          anyOf:
            - type: string
              enum:
                - high
                - medium
                - low
            - type: "null"
        verified:
          type: boolean
          description: More than a change of pixels confirmed it
        proof:
          type: string
          enum:
            - none
            - screen
            - claude
            - window
            - state
            - script
            - file
            - http
            - sql
        durationMs:
          type:
            - number
            - "null"
        log:
          type: array
          items:
            type: string
        error:
          anyOf:
            - $ref: "#/components/schemas/RunError"
            - type: "null"
        warnings:
          description: What it could not check
          type: array
          items:
            type: string
        box:
          description: Where the target was, on the screen
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
        candidates:
          type: array
          items:
            type: object
            properties:
              locator:
                type: string
                enum:
                  - cdp
                  - atspi
                  - ocr
                  - image
                  - claude
                  - coordinate
              role:
                type: string
              name:
                type: string
              near:
                type: string
              box:
                description: On the screen
                type: object
                properties:
                  x:
                    type: number
                  y:
                    type: number
                  width:
                    type: number
                  height:
                    type: number
                required:
                  - x
                  - y
                  - width
                  - height
                additionalProperties: false
              score:
                description: Likeness to the target, from 0 to 1
                type: number
            required:
              - locator
            additionalProperties: false
        screenshots:
          description: Names among the run's screenshots
          type: object
          properties:
            before:
              type: string
            after:
              type: string
          required:
            - before
            - after
          additionalProperties: false
      required:
        - stepId
        - order
        - description
        - status
        - locator
        - confidence
        - verified
        - proof
        - durationMs
        - log
        - error
      additionalProperties: false
    Target:
      type: object
      properties:
        role:
          description: AT-SPI's role name, such as `push button`
          type: string
          maxLength: 100000
        name:
          description: Its accessible name, or the words on it
          type: string
          maxLength: 100000
        label:
          description: The words beside it, for a control with no lasting name of its own
          type: string
          maxLength: 100000
        near:
          description: The text of its row or group that sets it apart from its twins
          anyOf:
            - type: string
              maxLength: 100000
            - maxItems: 20
              type: array
              items:
                type: string
                maxLength: 100000
        column:
          description: The header over its cell. With no role, the target is that cell in the row of `near`
          type: string
          maxLength: 100000
        table:
          description: The title of its table or of the group around that, where another has the same columns
          type: string
          maxLength: 100000
        tableOfTwo:
          description: Which of two tables it lies in, where they have the same columns and no titles tell them apart
          type: string
          enum:
            - first
            - second
        caret:
          type: object
          properties:
            before:
              type: string
              maxLength: 100000
            after:
              type: string
              maxLength: 100000
            atEnd:
              type: boolean
          additionalProperties: false
          description: "Where a click puts the caret: between these texts, in which a line break is the edge of a line, or after all the text"
        under:
          description: "For a field with no words: the control that stands over it and over no twin"
          type: string
          maxLength: 100000
        byPicture:
          description: Only its picture tells it from its twins. `false` forbids trying that
          type: boolean
        colour:
          description: "For a nameless patch of a palette: the colour that fills it, such as `#c58764`"
          type: string
          pattern: ^#[0-9a-f]{6}$
        wordless:
          description: It has no name and no label, which sets it apart from its twins
          type: boolean
        placeholder:
          description: "For a field with no words: the hint that it shows while it is empty"
          type: string
          maxLength: 100000
        order:
          type: object
          properties:
            index:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: Its place in the order of the tree, from 0
            count:
              type: integer
              minimum: 2
              maximum: 9007199254740991
              description: How many there were
            digest:
              type: string
              pattern: ^[0-9a-f]{64}$
              description: The SHA-256 of the roles, words and values in the smallest container that holds them all
          required:
            - index
            - count
            - digest
          additionalProperties: false
          description: Its place among twins that no words tell apart. It picks only while `count` and `digest` are the same
        arrow:
          description: "For a button of a scroll bar: the way that it scrolls"
          type: string
          enum:
            - up
            - down
            - left
            - right
        question:
          description: "For a button of a message box: what the box asks"
          type: string
          maxLength: 100000
        byLabel:
          description: "A value that may have changed: `label` finds it, and `name` does not"
          type: boolean
        ancestors:
          description: From its parent upwards
          maxItems: 100
          type: array
          items:
            type: object
            properties:
              role:
                type: string
                maxLength: 100000
              name:
                type: string
                maxLength: 100000
            required:
              - role
            additionalProperties: false
        dom:
          type: object
          properties:
            tag:
              type: string
              maxLength: 100000
            id:
              type: string
              maxLength: 100000
            name:
              type: string
              maxLength: 100000
            type:
              type: string
              maxLength: 100000
            class:
              description: "For an element with no words: the classes that it must have"
              type: string
              maxLength: 100000
          required:
            - tag
          additionalProperties: false
        cell:
          description: Its place in a table or a sheet
          type: object
          properties:
            row:
              type: integer
              minimum: 0
              maximum: 9007199254740991
            column:
              type: integer
              minimum: 0
              maximum: 9007199254740991
            keyColumn:
              description: The column that held `near`
              type: integer
              minimum: 0
              maximum: 9007199254740991
            keyHeader:
              description: The header over the column that names its row
              type: string
              maxLength: 100000
            newRow:
              description: "In a sheet: it lies in the first empty row under the others"
              type: boolean
          additionalProperties: false
        popup:
          description: It lies in an open menu or list, which may reach beyond the window
          type: boolean
        oneLine:
          description: Enter or Tab would leave this field
          type: boolean
        program:
          description: "In a terminal: the program that reads the keys"
          type: string
          maxLength: 100000
        hidden:
          description: "In a terminal: the program hides what is typed"
          type: boolean
        labelAt:
          description: "In pixels: on which side of its field `label` stands"
          type: string
          enum:
            - left
            - above
        fieldLine:
          description: "In pixels: an empty field with no label, which is line `number` of the `count` that share this label"
          type: object
          properties:
            label:
              type: string
              maxLength: 100000
            number:
              type: integer
              minimum: 2
              maximum: 9007199254740991
            count:
              type: integer
              minimum: 2
              maximum: 9007199254740991
          required:
            - label
            - number
            - count
          additionalProperties: false
        keypad:
          description: "In pixels: `name` is on one of a grid of keys"
          type: boolean
        beside:
          description: "In pixels: the press fell in the blank after its words"
          type: boolean
        area:
          description: "In pixels: a place that has no words. `main` is the free space in the window's one large pane. For a `spot`, `image` shows its surroundings, which must look the same"
          type: string
          enum:
            - main
            - spot
        image:
          description: The pixels of `box`
          type: string
          pattern: ^[0-9a-f]{64}$
        box:
          description: Relative to the window's client area
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
        point:
          description: Where the press fell, as fractions of `box`
          type: object
          properties:
            x:
              type: number
            y:
              type: number
          required:
            - x
            - y
          additionalProperties: false
      additionalProperties: false
    TargetInput:
      type: object
      properties:
        role:
          description: AT-SPI's role name, such as `push button`
          type: string
          maxLength: 100000
        name:
          description: Its accessible name, or the words on it
          type: string
          maxLength: 100000
        label:
          description: The words beside it, for a control with no lasting name of its own
          type: string
          maxLength: 100000
        near:
          description: The text of its row or group that sets it apart from its twins
          anyOf:
            - type: string
              maxLength: 100000
            - maxItems: 20
              type: array
              items:
                type: string
                maxLength: 100000
        column:
          description: The header over its cell. With no role, the target is that cell in the row of `near`
          type: string
          maxLength: 100000
        table:
          description: The title of its table or of the group around that, where another has the same columns
          type: string
          maxLength: 100000
        tableOfTwo:
          description: Which of two tables it lies in, where they have the same columns and no titles tell them apart
          type: string
          enum:
            - first
            - second
        caret:
          type: object
          properties:
            before:
              type: string
              maxLength: 100000
            after:
              type: string
              maxLength: 100000
            atEnd:
              type: boolean
          additionalProperties: false
          description: "Where a click puts the caret: between these texts, in which a line break is the edge of a line, or after all the text"
        under:
          description: "For a field with no words: the control that stands over it and over no twin"
          type: string
          maxLength: 100000
        byPicture:
          description: Only its picture tells it from its twins. `false` forbids trying that
          type: boolean
        colour:
          description: "For a nameless patch of a palette: the colour that fills it, such as `#c58764`"
          type: string
          pattern: ^#[0-9a-f]{6}$
        wordless:
          description: It has no name and no label, which sets it apart from its twins
          type: boolean
        placeholder:
          description: "For a field with no words: the hint that it shows while it is empty"
          type: string
          maxLength: 100000
        order:
          type: object
          properties:
            index:
              type: integer
              minimum: 0
              maximum: 9007199254740991
              description: Its place in the order of the tree, from 0
            count:
              type: integer
              minimum: 2
              maximum: 9007199254740991
              description: How many there were
            digest:
              type: string
              pattern: ^[0-9a-f]{64}$
              description: The SHA-256 of the roles, words and values in the smallest container that holds them all
          required:
            - index
            - count
            - digest
          additionalProperties: false
          description: Its place among twins that no words tell apart. It picks only while `count` and `digest` are the same
        arrow:
          description: "For a button of a scroll bar: the way that it scrolls"
          type: string
          enum:
            - up
            - down
            - left
            - right
        question:
          description: "For a button of a message box: what the box asks"
          type: string
          maxLength: 100000
        byLabel:
          description: "A value that may have changed: `label` finds it, and `name` does not"
          type: boolean
        ancestors:
          description: From its parent upwards
          maxItems: 100
          type: array
          items:
            type: object
            properties:
              role:
                type: string
                maxLength: 100000
              name:
                type: string
                maxLength: 100000
            required:
              - role
            additionalProperties: false
        dom:
          type: object
          properties:
            tag:
              type: string
              maxLength: 100000
            id:
              type: string
              maxLength: 100000
            name:
              type: string
              maxLength: 100000
            type:
              type: string
              maxLength: 100000
            class:
              description: "For an element with no words: the classes that it must have"
              type: string
              maxLength: 100000
          required:
            - tag
          additionalProperties: false
        cell:
          description: Its place in a table or a sheet
          type: object
          properties:
            row:
              type: integer
              minimum: 0
              maximum: 9007199254740991
            column:
              type: integer
              minimum: 0
              maximum: 9007199254740991
            keyColumn:
              description: The column that held `near`
              type: integer
              minimum: 0
              maximum: 9007199254740991
            keyHeader:
              description: The header over the column that names its row
              type: string
              maxLength: 100000
            newRow:
              description: "In a sheet: it lies in the first empty row under the others"
              type: boolean
          additionalProperties: false
        popup:
          description: It lies in an open menu or list, which may reach beyond the window
          type: boolean
        oneLine:
          description: Enter or Tab would leave this field
          type: boolean
        program:
          description: "In a terminal: the program that reads the keys"
          type: string
          maxLength: 100000
        hidden:
          description: "In a terminal: the program hides what is typed"
          type: boolean
        labelAt:
          description: "In pixels: on which side of its field `label` stands"
          type: string
          enum:
            - left
            - above
        fieldLine:
          description: "In pixels: an empty field with no label, which is line `number` of the `count` that share this label"
          type: object
          properties:
            label:
              type: string
              maxLength: 100000
            number:
              type: integer
              minimum: 2
              maximum: 9007199254740991
            count:
              type: integer
              minimum: 2
              maximum: 9007199254740991
          required:
            - label
            - number
            - count
          additionalProperties: false
        keypad:
          description: "In pixels: `name` is on one of a grid of keys"
          type: boolean
        beside:
          description: "In pixels: the press fell in the blank after its words"
          type: boolean
        area:
          description: "In pixels: a place that has no words. `main` is the free space in the window's one large pane. For a `spot`, `image` shows its surroundings, which must look the same"
          type: string
          enum:
            - main
            - spot
        image:
          description: The pixels of `box`
          type: string
          pattern: ^[0-9a-f]{64}$
        box:
          description: Relative to the window's client area
          type: object
          properties:
            x:
              type: number
            y:
              type: number
            width:
              type: number
            height:
              type: number
          required:
            - x
            - y
            - width
            - height
          additionalProperties: false
        point:
          description: Where the press fell, as fractions of `box`
          type: object
          properties:
            x:
              type: number
            y:
              type: number
          required:
            - x
            - y
          additionalProperties: false
      additionalProperties: false
    Task:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        finally:
          description: Done after a pass, a failure or a timeout, but not after a cancel or a person's stop
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 2
        recordingId:
          type:
            - string
            - "null"
        warnings:
          type: array
          items:
            type: string
          description: What a run of it will not be able to check, or to find surely
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
      required:
        - name
        - steps
        - id
        - version
        - formatVersion
        - recordingId
        - warnings
        - createdAt
        - updatedAt
      additionalProperties: false
    TaskPreview:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        finally:
          description: Done after a pass, a failure or a timeout, but not after a cancel or a person's stop
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          description: The task of an earlier analysis, which this one would replace
          type: string
        recordingId:
          type: string
        analysis:
          $ref: "#/components/schemas/Analysis"
      required:
        - name
        - steps
        - recordingId
        - analysis
      additionalProperties: false
      description: Save it as it is with `POST /tasks` or, if it has an `id`, with `PUT`
    TaskSummary:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 2
        recordingId:
          type:
            - string
            - "null"
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        stepCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        runCount:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        lastRun:
          anyOf:
            - type: object
              properties:
                id:
                  type: string
                status:
                  type: string
                  enum:
                    - queued
                    - running
                    - passed
                    - failed
                    - cancelled
                    - interrupted
                createdAt:
                  type: string
                  format: date-time
                  pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                options:
                  type: object
                  properties:
                    dryRun:
                      default: false
                      description: Show what the next step would act on, and send nothing
                      type: boolean
                    from:
                      description: The first step to do, from 1
                      type: integer
                      minimum: 1
                      maximum: 9007199254740991
                    to:
                      description: The last step to do
                      type: integer
                      minimum: 1
                      maximum: 9007199254740991
                    round:
                      description: "Where step `from` is an `each`: the first item of its list to do, from 1"
                      type: integer
                      minimum: 1
                      maximum: 9007199254740991
                  required:
                    - dryRun
                  additionalProperties: false
              required:
                - id
                - status
                - createdAt
                - options
              additionalProperties: false
            - type: "null"
      required:
        - name
        - id
        - version
        - formatVersion
        - recordingId
        - createdAt
        - updatedAt
        - stepCount
        - runCount
        - lastRun
      additionalProperties: false
    TaskVersion:
      type: object
      properties:
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        reason:
          type: string
        createdBy:
          description: The token's name; null where Reprise made it by itself
          type:
            - string
            - "null"
        diff:
          type: string
          description: A unified diff of the task's YAML against the version before; empty for the first
      required:
        - version
        - createdAt
        - reason
        - createdBy
        - diff
      additionalProperties: false
    Token:
      type: object
      properties:
        name:
          type: string
          pattern: ^\w[\w.-]{0,63}$
        run:
          minItems: 1
          maxItems: 1000
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          description: The tasks that it may start
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
      required:
        - name
        - run
        - createdAt
      additionalProperties: false
    TokenRequestInput:
      type: object
      properties:
        name:
          type: string
          pattern: ^\w[\w.-]{0,63}$
        run:
          minItems: 1
          maxItems: 1000
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 200
          description: The tasks that it may start
      required:
        - name
        - run
      additionalProperties: false
    ToolAnswer:
      type: object
      properties:
        result:
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
        text:
          description: The lines of `ui_tree`
          type: string
        screenshot:
          type: object
          properties:
            mimeType:
              type: string
              const: image/jpeg
            width:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            height:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
            data:
              type: string
              description: Base64
          required:
            - mimeType
            - width
            - height
            - data
          additionalProperties: false
      required:
        - result
      additionalProperties: false
    ToolInfo:
      type: object
      properties:
        name:
          type: string
        description:
          type: string
        inputSchema:
          type: object
          propertyNames:
            type: string
          additionalProperties: {}
      required:
        - name
        - description
        - inputSchema
      additionalProperties: false
    UiStep:
      oneOf:
        - type: object
          properties:
            action:
              type: string
              const: window
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            app:
              description: A command name or path; without it the window must be open already
              type: string
              minLength: 1
              maxLength: 100000
            args:
              description: Used only when the app has to be started
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            cwd:
              description: Where the app starts. A terminal's shell must be there
              type: string
              minLength: 1
              maxLength: 100000
            key:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: Steps with the same key act on the same window, whatever its title has become
            class:
              type: string
              minLength: 1
              maxLength: 100000
            document:
              description: The file or folder that the window must show
              type: string
              minLength: 1
              maxLength: 100000
            title:
              description: Plain text, which may hold parameters
              type: string
              minLength: 1
              maxLength: 100000
            url:
              description: The page that a browser must show
              type: string
              minLength: 1
              maxLength: 100000
            desktop:
              description: Show the bare desktop instead of an app
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: click
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            count:
              type: integer
              minimum: 1
              maximum: 3
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: hover
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: drag
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
            to:
              $ref: "#/components/schemas/Target"
            toWindow:
              description: Where `to` lies, if in another window
              $ref: "#/components/schemas/WindowRef"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
            - to
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: scroll
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              $ref: "#/components/schemas/Target"
            direction:
              type: string
              enum:
                - up
                - down
                - left
                - right
            amount:
              description: Notches of the wheel; 3 by default
              type: integer
              minimum: 1
              maximum: 1000
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - direction
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: type
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            text:
              type: string
              maxLength: 100000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/Target"
          required:
            - action
            - text
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: adjust
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            target:
              description: A slider, a spin button, or the field of a picker
              $ref: "#/components/schemas/Target"
            value:
              type: string
              minLength: 1
              maxLength: 100000
              description: What it must come to show
          required:
            - action
            - target
            - value
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: key
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRef"
            effect:
              $ref: "#/components/schemas/Effect"
            keys:
              type: string
              minLength: 1
              maxLength: 100000
              description: One chord, such as `ctrl+s` or `Return`
            count:
              type: integer
              minimum: 1
              maximum: 1000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/Target"
          required:
            - action
            - keys
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: wait
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            ms:
              type: integer
              minimum: 0
              maximum: 3600000
          required:
            - action
            - ms
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: expect
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            text:
              description: This text is on the screen, in the current window
              type: string
              minLength: 1
              maxLength: 100000
            target:
              description: This element is there
              $ref: "#/components/schemas/Target"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRef"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequest"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQuery"
            appears:
              description: The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words
              type: string
              minLength: 1
              maxLength: 100000
            disappears:
              description: The last input made this line of text go away
              type: string
              minLength: 1
              maxLength: 100000
            page:
              description: The path of the browser's page, with `#` and `*` as in `appears`
              type: string
              minLength: 1
              maxLength: 100000
            contains:
              type: string
              maxLength: 100000
            equals:
              type: string
              maxLength: 100000
            matches:
              description: A regular expression. The values of its placeholders are plain text
              type: string
              minLength: 1
              maxLength: 100000
            above:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            below:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            state:
              description: With `target`
              type: object
              properties:
                focused:
                  type: boolean
                checked:
                  type: boolean
                mixed:
                  description: A tick box that is partly ticked, which is neither checked nor unchecked
                  type: boolean
                selected:
                  type: boolean
                expanded:
                  type: boolean
                enabled:
                  type: boolean
              additionalProperties: false
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there, or does not pass the tests
              type: boolean
            all:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/Check"
            any:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/Check"
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: read
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            target:
              description: This element is there
              $ref: "#/components/schemas/Target"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRef"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequest"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQuery"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
            format:
              description: "`text` by default. A table is a list of objects, keyed by its headers"
              type: string
              enum:
                - text
                - json
                - table
          required:
            - action
            - as
          additionalProperties: false
    UiStepInput:
      oneOf:
        - type: object
          properties:
            action:
              type: string
              const: window
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            app:
              description: A command name or path; without it the window must be open already
              type: string
              minLength: 1
              maxLength: 100000
            args:
              description: Used only when the app has to be started
              maxItems: 1000
              type: array
              items:
                type: string
                maxLength: 100000
            cwd:
              description: Where the app starts. A terminal's shell must be there
              type: string
              minLength: 1
              maxLength: 100000
            key:
              type: integer
              minimum: -9007199254740991
              maximum: 9007199254740991
              description: Steps with the same key act on the same window, whatever its title has become
            class:
              type: string
              minLength: 1
              maxLength: 100000
            document:
              description: The file or folder that the window must show
              type: string
              minLength: 1
              maxLength: 100000
            title:
              description: Plain text, which may hold parameters
              type: string
              minLength: 1
              maxLength: 100000
            url:
              description: The page that a browser must show
              type: string
              minLength: 1
              maxLength: 100000
            desktop:
              description: Show the bare desktop instead of an app
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: click
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            count:
              type: integer
              minimum: 1
              maximum: 3
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: hover
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
          required:
            - action
            - target
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: drag
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            to:
              $ref: "#/components/schemas/TargetInput"
            toWindow:
              description: Where `to` lies, if in another window
              $ref: "#/components/schemas/WindowRefInput"
            button:
              type: string
              enum:
                - left
                - middle
                - right
                - back
                - forward
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - target
            - to
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: scroll
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            direction:
              type: string
              enum:
                - up
                - down
                - left
                - right
            amount:
              description: Notches of the wheel; 3 by default
              type: integer
              minimum: 1
              maximum: 1000
            modifiers:
              type: array
              items:
                type: string
                enum:
                  - ctrl
                  - alt
                  - shift
                  - super
          required:
            - action
            - direction
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: type
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            text:
              type: string
              maxLength: 100000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/TargetInput"
          required:
            - action
            - text
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: adjust
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            target:
              description: A slider, a spin button, or the field of a picker
              $ref: "#/components/schemas/TargetInput"
            value:
              type: string
              minLength: 1
              maxLength: 100000
              description: What it must come to show
          required:
            - action
            - target
            - value
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: key
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              description: Where it acts; by default the current app's front window
              $ref: "#/components/schemas/WindowRefInput"
            effect:
              $ref: "#/components/schemas/EffectInput"
            keys:
              type: string
              minLength: 1
              maxLength: 100000
              description: One chord, such as `ctrl+s` or `Return`
            count:
              type: integer
              minimum: 1
              maximum: 1000
            target:
              description: The field that must have the focus
              $ref: "#/components/schemas/TargetInput"
          required:
            - action
            - keys
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: wait
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            ms:
              type: integer
              minimum: 0
              maximum: 3600000
          required:
            - action
            - ms
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: expect
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            text:
              description: This text is on the screen, in the current window
              type: string
              minLength: 1
              maxLength: 100000
            target:
              description: This element is there
              $ref: "#/components/schemas/TargetInput"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRefInput"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequestInput"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQueryInput"
            appears:
              description: The last input made this line of text appear. `#` stands for a number or a time, and `*` for any words
              type: string
              minLength: 1
              maxLength: 100000
            disappears:
              description: The last input made this line of text go away
              type: string
              minLength: 1
              maxLength: 100000
            page:
              description: The path of the browser's page, with `#` and `*` as in `appears`
              type: string
              minLength: 1
              maxLength: 100000
            contains:
              type: string
              maxLength: 100000
            equals:
              type: string
              maxLength: 100000
            matches:
              description: A regular expression. The values of its placeholders are plain text
              type: string
              minLength: 1
              maxLength: 100000
            above:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            below:
              anyOf:
                - type: string
                  minLength: 1
                  maxLength: 100000
                - type: number
            state:
              description: With `target`
              type: object
              properties:
                focused:
                  type: boolean
                checked:
                  type: boolean
                mixed:
                  description: A tick box that is partly ticked, which is neither checked nor unchecked
                  type: boolean
                selected:
                  type: boolean
                expanded:
                  type: boolean
                enabled:
                  type: boolean
              additionalProperties: false
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there, or does not pass the tests
              type: boolean
            all:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/CheckInput"
            any:
              minItems: 1
              maxItems: 100
              type: array
              items:
                $ref: "#/components/schemas/CheckInput"
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
          required:
            - action
          additionalProperties: false
        - type: object
          properties:
            action:
              type: string
              const: read
            id:
              description: Stable across versions; the daemon adds it
              type: string
              minLength: 1
              maxLength: 64
            description:
              type: string
              maxLength: 100000
            note:
              description: A person's remark
              type: string
              maxLength: 100000
            warning:
              description: What the analysis found weak about it
              type: string
              maxLength: 100000
            optional:
              description: Skip the step when its target is absent
              type: boolean
            timeoutMs:
              description: In place of the run's `stepTimeoutMs`. Of a step that holds steps, the limit for all of them
              type: integer
              minimum: 1
              maximum: 604800000
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            target:
              description: This element is there
              $ref: "#/components/schemas/TargetInput"
            window:
              description: This window is open; with `text` or `target`, where to look
              $ref: "#/components/schemas/WindowRefInput"
            file:
              description: This file or folder exists
              type: string
              minLength: 1
              maxLength: 100000
            value:
              description: A text, usually a placeholder
              type: string
              maxLength: 100000
            http:
              description: The answer's body. A status outside 2xx is a failure
              $ref: "#/components/schemas/HttpRequestInput"
            sql:
              description: The first value of the first row, or as a table all rows
              $ref: "#/components/schemas/SqlQueryInput"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
            format:
              description: "`text` by default. A table is a list of objects, keyed by its headers"
              type: string
              enum:
                - text
                - json
                - table
          required:
            - action
            - as
          additionalProperties: false
    UploadedFile:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        size:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
      required:
        - id
        - name
        - size
      additionalProperties: false
    Usage:
      type: object
      properties:
        calls:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        inputTokens:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        outputTokens:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        costUsd:
          description: Null if a model has no known price
          type:
            - number
            - "null"
      required:
        - calls
        - inputTokens
        - outputTokens
        - costUsd
      additionalProperties: false
    Value:
      anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: "null"
        - type: array
          items: {}
        - type: object
          propertyNames:
            type: string
          additionalProperties: {}
    ValueInput:
      anyOf:
        - type: string
        - type: number
        - type: boolean
        - type: "null"
        - type: array
          items: {}
        - type: object
          propertyNames:
            type: string
          additionalProperties: {}
    Webhook:
      type: object
      properties:
        id:
          type: string
        url:
          type: string
          maxLength: 2000
          format: uri
        status:
          description: The endings to tell of; by default all
          minItems: 1
          type: array
          items:
            type: string
            enum:
              - passed
              - failed
              - cancelled
              - interrupted
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        pending:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: How many messages wait to be delivered
        lastError:
          description: Why the last attempt failed, if it did
          type:
            - string
            - "null"
      required:
        - id
        - url
        - createdAt
        - pending
        - lastError
      additionalProperties: false
    WebhookRequestInput:
      type: object
      properties:
        url:
          type: string
          maxLength: 2000
          format: uri
        status:
          description: The endings to tell of; by default all
          minItems: 1
          type: array
          items:
            type: string
            enum:
              - passed
              - failed
              - cancelled
              - interrupted
      required:
        - url
      additionalProperties: false
    WindowRef:
      type: object
      properties:
        key:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: Steps with the same key act on the same window, whatever its title has become
        class:
          description: The class in WM_CLASS
          type: string
          maxLength: 100000
        title:
          description: Plain text, which may hold parameters
          type: string
          maxLength: 100000
        dialog:
          type: boolean
        width:
          type: number
        height:
          type: number
      additionalProperties: false
    WindowRefInput:
      type: object
      properties:
        key:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: Steps with the same key act on the same window, whatever its title has become
        class:
          description: The class in WM_CLASS
          type: string
          maxLength: 100000
        title:
          description: Plain text, which may hold parameters
          type: string
          maxLength: 100000
        dialog:
          type: boolean
        width:
          type: number
        height:
          type: number
      additionalProperties: false
    WrittenTask:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        finally:
          description: Done after a pass, a failure or a timeout, but not after a cancel or a person's stop
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 2
        recordingId:
          type:
            - string
            - "null"
        warnings:
          type: array
          items:
            type: string
          description: What a run of it will not be able to check, or to find surely
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        analysis: {}
      required:
        - name
        - steps
      additionalProperties: false
    WrittenTaskInput:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 200
        description:
          type: string
          maxLength: 100000
        successCriteria:
          type: string
          maxLength: 100000
        params:
          type: object
          propertyNames:
            type: string
            maxLength: 64
            pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
          additionalProperties:
            type: object
            properties:
              default:
                description: Without it the parameter is required
                type: string
                maxLength: 100000
              description:
                type: string
                maxLength: 100000
              secret:
                description: Never logged, shown or stored in the clear
                type: boolean
              from:
                description: The stored secret that gives its value, unless the caller does
                type: string
                pattern: ^\w[\w.-]{0,63}$
              file:
                description: The caller gives the id of an uploaded file, and the task sees its path
                type: boolean
              raw:
                description: Put as it is, unescaped, at a shell's prompt or into an address
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        timeoutMs:
          description: For all of `steps`
          type: integer
          minimum: 1
          maximum: 604800000
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/StepInput"
        finally:
          description: Done after a pass, a failure or a timeout, but not after a cancel or a person's stop
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/StepInput"
        artifacts:
          description: Patterns of files, such as `~/Downloads/*.csv`. Those written during a run are kept with it
          maxItems: 100
          type: array
          items:
            type: string
            minLength: 1
            maxLength: 4096
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 2
        recordingId:
          type:
            - string
            - "null"
        warnings:
          type: array
          items:
            type: string
          description: What a run of it will not be able to check, or to find surely
        createdAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        updatedAt:
          type: string
          format: date-time
          pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
        analysis: {}
      required:
        - name
        - steps
      additionalProperties: false
    WrittenValue:
      anyOf:
        - type: string
          maxLength: 100000
        - type: number
        - type: boolean
        - type: "null"
        - maxItems: 10000
          type: array
          items: {}
        - type: object
          propertyNames:
            type: string
          additionalProperties: {}
    WrittenValueInput:
      anyOf:
        - type: string
          maxLength: 100000
        - type: number
        - type: boolean
        - type: "null"
        - maxItems: 10000
          type: array
          items: {}
        - type: object
          propertyNames:
            type: string
          additionalProperties: {}
paths:
  /health:
    get:
      operationId: getHealth
      summary: Tell whether the daemon can take work
      tags:
        - daemon
      security: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        "503":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /about:
    get:
      operationId: getAbout
      summary: Get the daemon's version and desktop, and what the token allows
      tags:
        - daemon
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/About"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /metrics:
    get:
      operationId: getMetrics
      summary: Get metrics
      tags:
        - daemon
      responses:
        "200":
          description: In Prometheus's text format
          content:
            text/plain:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings:
    post:
      operationId: startRecording
      summary: Start a recording
      tags:
        - recordings
      description: It answers once input is being captured.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RecordingRequestInput"
            example: {}
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Recording"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listRecordings
      summary: List the recordings
      tags:
        - recordings
      parameters:
        - schema:
            default: 100
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: cursor
          required: false
          description: The `next` of the page before
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Recording"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings/{id}/stop:
    post:
      operationId: stopRecording
      summary: Stop a recording
      tags:
        - recordings
      description: It answers once every frame is on disk.
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Recording"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings/{id}/marks:
    post:
      operationId: markRecording
      summary: Make a step of what is under the pointer, or pause or resume a recording
      tags:
        - recordings
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/MarkRequestInput"
            example:
              kind: read
              as: total
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Mark"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings/{id}:
    get:
      operationId: getRecording
      summary: Get a recording
      tags:
        - recordings
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Recording"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteRecording
      summary: Delete a recording; its tasks stay
      tags:
        - recordings
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings/{id}/frames:
    get:
      operationId: listFrames
      summary: List a recording's frames in the order in which they happened
      tags:
        - recordings
      description: The `index` of a frame is also the `cursor` of those after it.
      parameters:
        - schema:
            default: 1000
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: cursor
          required: false
          description: The `next` of the page before
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Frame"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings/{id}/screenshots/{name}:
    get:
      operationId: getFrameScreenshot
      summary: Get a frame's screenshot or, as `<image>.png`, the picture of its target
      tags:
        - recordings
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
        - schema:
            type: string
            pattern: ^\w[\w.-]{0,199}$
          in: path
          name: name
          required: true
      responses:
        "200":
          description: The picture
          content:
            image/*:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /recordings/{id}/analyze:
    post:
      operationId: analyzeRecording
      summary: Make a task of a recording
      tags:
        - recordings
      description: Analyzing it again, under the same name or none, makes a new version of that task, which keeps its parameters and notes. `analysis.losses` lists the edits that it lacks.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/AnalyzeRequestInput"
            example:
              name: My task
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TaskPreview"
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/AnalyzedTask"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks:
    get:
      operationId: listTasks
      summary: List the tasks
      tags:
        - tasks
      parameters:
        - schema:
            default: 100
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: cursor
          required: false
          description: The `next` of the page before
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/TaskSummary"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    post:
      operationId: createTask
      summary: Create a task
      tags:
        - tasks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
            example:
              name: Greet
              params:
                who:
                  default: world
              steps:
                - action: script
                  run: echo "Hello, $1"
                  args:
                    - "{{who}}"
                  as: greeting
          application/yaml:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
            example:
              name: Greet
              params:
                who:
                  default: world
              steps:
                - action: script
                  run: echo "Hello, $1"
                  args:
                    - "{{who}}"
                  as: greeting
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 1000
          in: query
          name: reason
          required: false
          description: Kept with the new version
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Task"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}:
    get:
      operationId: getTask
      summary: Get a task
      tags:
        - tasks
      description: "As YAML with `Accept: application/yaml`."
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Task"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    put:
      operationId: updateTask
      summary: Replace a task with a new version
      tags:
        - tasks
      description: A body that has a `version` is refused if the task has changed since.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
            example:
              name: Greet
              steps:
                - action: script
                  run: echo Hello
                  as: greeting
          application/yaml:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
            example:
              name: Greet
              steps:
                - action: script
                  run: echo Hello
                  as: greeting
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 1000
          in: query
          name: reason
          required: false
          description: Kept with the new version
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Task"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteTask
      summary: Delete a task; its runs stay
      tags:
        - tasks
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}/versions:
    get:
      operationId: listTaskVersions
      summary: List a task's versions, each with its reason and diff
      tags:
        - tasks
      parameters:
        - schema:
            default: 100
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: cursor
          required: false
          description: The `next` of the page before
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/TaskVersion"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}/versions/{version}:
    get:
      operationId: getTaskVersion
      summary: Get a task as it was
      tags:
        - tasks
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
        - schema:
            type: integer
            minimum: -9007199254740991
            maximum: 9007199254740991
          in: path
          name: version
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Task"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}/rollback:
    post:
      operationId: rollBackTask
      summary: Make a new version that is the same as an earlier one
      tags:
        - tasks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                version:
                  type: integer
                  minimum: 1
                  maximum: 9007199254740991
              required:
                - version
              additionalProperties: false
            example:
              version: 1
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Task"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /images/{id}:
    get:
      operationId: getImage
      summary: Get the picture of a target
      tags:
        - tasks
      parameters:
        - schema:
            type: string
            pattern: ^[0-9a-f]{64}$
          in: path
          name: id
          required: true
          description: The SHA-256 of a PNG file
      responses:
        "200":
          description: The picture
          content:
            image/png:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}/export:
    get:
      operationId: exportTask
      summary: Get a task with its images, as one file
      tags:
        - tasks
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/SharedTask"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/import:
    post:
      operationId: importTask
      summary: Make a task of an exported file
      tags:
        - tasks
      description: It runs nothing. With `preview`, it only shows the task and the commands that it would start.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/SharedTaskInput"
            example:
              reprise: 2
              task:
                name: Pause
                steps:
                  - action: wait
                    ms: 100
              images: {}
      parameters:
        - schema:
            type: string
            minLength: 1
            maxLength: 200
          in: query
          name: name
          required: false
          description: Another name for it
        - schema:
            type: string
            enum:
              - "0"
              - "1"
              - "true"
              - "false"
              - ""
          in: query
          name: replace
          required: false
          description: Make a new version of the task that has its name
        - schema:
            type: string
            enum:
              - "0"
              - "1"
              - "true"
              - "false"
              - ""
          in: query
          name: preview
          required: false
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportedTask"
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ImportedTask"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /proposals:
    get:
      operationId: listProposals
      summary: List the proposed repairs and scripts
      tags:
        - proposals
      parameters:
        - schema:
            default: 100
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: cursor
          required: false
          description: The `next` of the page before
        - schema:
            type: string
          in: query
          name: task
          required: false
          description: A task's id or name
        - schema:
            type: string
            enum:
              - pending
              - approved
              - kept
              - reverted
              - rejected
              - stale
          in: query
          name: status
          required: false
          description: "An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails with it or a person rolls it back. A `stale` one was overtaken by another change to its steps"
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Proposal"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /proposals/{id}:
    get:
      operationId: getProposal
      summary: Get a proposal
      tags:
        - proposals
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Proposal"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /proposals/{id}/approve:
    post:
      operationId: approveProposal
      summary: Approve a proposal
      tags:
        - proposals
      description: It makes a new version of the task, which is on trial until a run passes with it.
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Proposal"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /proposals/{id}/reject:
    post:
      operationId: rejectProposal
      summary: Reject a proposal
      tags:
        - proposals
      description: The same change is not proposed again.
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Proposal"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}/runs:
    post:
      operationId: startRun
      summary: Start a run
      tags:
        - runs
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RunRequestInput"
            example:
              params: {}
      parameters:
        - schema:
            type: string
            enum:
              - "0"
              - "1"
              - "true"
              - "false"
              - ""
          in: query
          name: wait
          required: false
          description: Answer when the run has ended
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
        - schema:
            type: string
            minLength: 1
            maxLength: 255
          in: header
          name: idempotency-key
          required: false
          description: With one task, the same key gives the same run
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        "202":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs:
    get:
      operationId: listRuns
      summary: List the runs
      tags:
        - runs
      parameters:
        - schema:
            default: 100
            type: integer
            minimum: 1
            maximum: 1000
          in: query
          name: limit
          required: false
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: cursor
          required: false
          description: The `next` of the page before
        - schema:
            type: string
          in: query
          name: task
          required: false
          description: A task's id or name
        - schema:
            type: string
            enum:
              - queued
              - running
              - passed
              - failed
              - cancelled
              - interrupted
          in: query
          name: status
          required: false
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Run"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}:
    get:
      operationId: getRun
      summary: Get a run
      tags:
        - runs
      parameters:
        - schema:
            type: string
            enum:
              - "0"
              - "1"
              - "true"
              - "false"
              - ""
          in: query
          name: wait
          required: false
          description: Answer when the run has ended
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteRun
      summary: Delete a run that has ended, with its events, screenshots and artifacts
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/cancel:
    post:
      operationId: cancelRun
      summary: Cancel a run
      tags:
        - runs
      description: 200 once it has ended, in whatever way; 202 if its desktop has yet to stop.
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        "202":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Run"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tasks/{id}/runs/cancel:
    post:
      operationId: cancelQueuedRuns
      summary: Cancel all of a task's runs that are still queued
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
          description: The task's id or name
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  cancelled:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: How many there were
                required:
                  - cancelled
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/junit.xml:
    get:
      operationId: getRunJunit
      summary: Get a run as JUnit XML
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: A suite named after the task, with a case for each step
          content:
            application/xml:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/screenshots/{name}:
    get:
      operationId: getRunScreenshot
      summary: Get a screenshot that one of the run's steps names
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
        - schema:
            type: string
            pattern: ^\w[\w.-]{0,199}$
          in: path
          name: name
          required: true
      responses:
        "200":
          description: The whole screen
          content:
            image/jpeg:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/artifacts/{name}:
    get:
      operationId: getArtifact
      summary: Get a file that the run wrote
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
        - schema:
            type: string
          in: path
          name: name
          required: true
      responses:
        "200":
          description: The file
          content:
            application/octet-stream:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/events:
    get:
      operationId: followRun
      summary: "WebSocket: a run's events from the first, closed after the last"
      tags:
        - events
      parameters:
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: after
          required: false
          description: Start after the event with this `seq`
        - schema:
            type: string
          in: query
          name: token
          required: false
          description: In place of the Authorization header
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "101":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/RunEvent"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /events:
    get:
      operationId: followEvents
      summary: "WebSocket: the events of all runs, recordings and tasks, live"
      tags:
        - events
      parameters:
        - schema:
            type: integer
            minimum: 0
            maximum: 9007199254740991
          in: query
          name: after
          required: false
          description: Start after the event with this `cursor`
        - schema:
            type: string
          in: query
          name: token
          required: false
          description: In place of the Authorization header
      responses:
        "101":
          description: Default Response
          content:
            application/json:
              schema:
                allOf:
                  - anyOf:
                      - $ref: "#/components/schemas/RunEvent"
                      - $ref: "#/components/schemas/Notice"
                  - type: object
                    properties:
                      cursor:
                        type: integer
                        minimum: -9007199254740991
                        maximum: 9007199254740991
                    required:
                      - cursor
                    additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /secrets:
    get:
      operationId: listSecrets
      summary: List the names of the stored secrets
      tags:
        - secrets
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Secret"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /secrets/{name}:
    put:
      operationId: putSecret
      summary: Store a secret, or replace it
      tags:
        - secrets
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                value:
                  type: string
                  minLength: 1
                  maxLength: 100000
              required:
                - value
              additionalProperties: false
            example:
              value: correct horse
      parameters:
        - schema:
            type: string
            pattern: ^\w[\w.-]{0,63}$
          in: path
          name: name
          required: true
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    delete:
      operationId: deleteSecret
      summary: Delete a secret
      tags:
        - secrets
      parameters:
        - schema:
            type: string
            pattern: ^\w[\w.-]{0,63}$
          in: path
          name: name
          required: true
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tokens:
    post:
      operationId: createToken
      summary: Make a token that can only run some tasks
      tags:
        - tokens
      description: It starts them whole, with parameters and time limits, and reads and cancels its own runs.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/TokenRequestInput"
            example:
              name: ci
              run:
                - Greet
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  name:
                    type: string
                    pattern: ^\w[\w.-]{0,63}$
                  run:
                    minItems: 1
                    maxItems: 1000
                    type: array
                    items:
                      type: string
                      minLength: 1
                      maxLength: 200
                    description: The tasks that it may start
                  createdAt:
                    type: string
                    format: date-time
                    pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                  token:
                    type: string
                    description: It is shown only this once
                required:
                  - name
                  - run
                  - createdAt
                  - token
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listTokens
      summary: List the narrow tokens
      tags:
        - tokens
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Token"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tokens/{name}:
    delete:
      operationId: deleteToken
      summary: Revoke a token
      tags:
        - tokens
      parameters:
        - schema:
            type: string
          in: path
          name: name
          required: true
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /webhooks:
    post:
      operationId: createWebhook
      summary: Have the end of each run posted to an address
      tags:
        - webhooks
      description: 'The body is `{type: "run.finished", timestamp, data: RUN}`, signed as Standard Webhooks says.'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WebhookRequestInput"
            example:
              url: http://127.0.0.1:9000/reprise
              status:
                - failed
                - interrupted
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  id:
                    type: string
                  url:
                    type: string
                    maxLength: 2000
                    format: uri
                  status:
                    description: The endings to tell of; by default all
                    minItems: 1
                    type: array
                    items:
                      type: string
                      enum:
                        - passed
                        - failed
                        - cancelled
                        - interrupted
                  createdAt:
                    type: string
                    format: date-time
                    pattern: ^(?:(?:\d\d[2468][048]|\d\d[13579][26]|\d\d0[48]|[02468][048]00|[13579][26]00)-02-29|\d{4}-(?:(?:0[13578]|1[02])-(?:0[1-9]|[12]\d|3[01])|(?:0[469]|11)-(?:0[1-9]|[12]\d|30)|(?:02)-(?:0[1-9]|1\d|2[0-8])))T(?:(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d(?:\.\d+)?(?:Z))$
                  pending:
                    type: integer
                    minimum: -9007199254740991
                    maximum: 9007199254740991
                    description: How many messages wait to be delivered
                  lastError:
                    description: Why the last attempt failed, if it did
                    type:
                      - string
                      - "null"
                  secret:
                    type: string
                    description: The key of its signatures, shown only once
                required:
                  - id
                  - url
                  - createdAt
                  - pending
                  - lastError
                  - secret
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
    get:
      operationId: listWebhooks
      summary: List the webhooks
      tags:
        - webhooks
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Webhook"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /webhooks/{id}:
    delete:
      operationId: deleteWebhook
      summary: Delete a webhook, with the messages that wait for it
      tags:
        - webhooks
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "204":
          description: Done
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /desktops:
    get:
      operationId: listDesktops
      summary: List the fleet, by name
      tags:
        - desktops
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/Desktop"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /screen:
    get:
      operationId: getScreen
      summary: Get this desktop's screen as it is now
      tags:
        - desktops
      description: The read-only token gets it only while a task runs there.
      responses:
        "200":
          description: At most 1920 pixels on its long edge
          content:
            image/jpeg:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /desktop/tools:
    get:
      operationId: listTools
      summary: List the tools of agents, with the schemas of their arguments
      tags:
        - tools
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/ToolInfo"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /desktop/tools/{name}:
    post:
      operationId: callTool
      summary: Call a tool on this desktop
      tags:
        - tools
      description: The body holds the tool's arguments. All callers share one pointer, and their calls run in turn.
      requestBody:
        required: false
        content:
          application/json:
            schema:
              type: object
              propertyNames:
                type: string
              additionalProperties: {}
            example: {}
      parameters:
        - schema:
            type: string
          in: path
          name: name
          required: true
          description: screen_info, screenshot, wait, list_windows, active_window, start_app, cursor_position, ui_tree, click_element, set_text, click, mouse_move, mouse_down, mouse_up, drag, scroll, type_text, key, hold_key, list_tasks, run_task, start_recording, add_check, save_task
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ToolAnswer"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/evidence:
    get:
      operationId: listRunEvidence
      summary: List what was recorded of each of a run's steps
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  items:
                    type: array
                    items:
                      $ref: "#/components/schemas/StepEvidence"
                  next:
                    description: The `cursor` of the next page, if any
                    type:
                      - string
                      - "null"
                required:
                  - items
                  - next
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /runs/{id}/report.html:
    get:
      operationId: getRunReport
      summary: Get a run as one HTML file
      tags:
        - runs
      parameters:
        - schema:
            type: string
          in: path
          name: id
          required: true
      responses:
        "200":
          description: The steps with their screenshots. It loads nothing else
          content:
            text/html:
              schema: {}
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tickets:
    post:
      operationId: createTicket
      summary: Make a ticket that signs a browser in
      tags:
        - daemon
      description: Open `/#ticket=TICKET`. It works once, within two minutes.
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  ticket:
                    type: string
                    maxLength: 100
                required:
                  - ticket
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /tickets/redeem:
    post:
      operationId: redeemTicket
      summary: Trade a ticket for the token that made it
      tags:
        - daemon
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                ticket:
                  type: string
                  maxLength: 100
              required:
                - ticket
              additionalProperties: false
      security: []
      responses:
        "200":
          description: Default Response
          content:
            application/json:
              schema:
                type: object
                properties:
                  token:
                    type: string
                required:
                  - token
                additionalProperties: false
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
  /files:
    post:
      operationId: uploadFile
      summary: "Upload a file for a parameter that has `file: true`"
      tags:
        - runs
      parameters:
        - schema:
            type: string
            minLength: 1
          in: query
          name: name
          required: true
          description: What it is called on the desktop
      responses:
        "201":
          description: Default Response
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/UploadedFile"
        default:
          description: What went wrong
          content:
            application/problem+json:
              schema:
                $ref: "#/components/schemas/Problem"
      requestBody:
        required: true
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
servers:
  - url: /
security:
  - token: []
