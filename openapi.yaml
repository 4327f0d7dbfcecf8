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
          description: What the caller's token allows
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
          default: true
          description: "`false` gives a preview"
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 1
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
          additionalProperties:
            type: string
      required:
        - status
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 1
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
      required:
        - name
        - steps
        - commands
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
              description: "An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails with it. A `stale` one was overtaken by another change to its steps"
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
          description: "An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails with it. A `stale` one was overtaken by another change to its steps"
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
            outputs:
              description: What the `read` steps before `from` gave
              type: object
              propertyNames:
                type: string
              additionalProperties:
                type: string
                maxLength: 100000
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
            type: string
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
            - invalid_param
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
            description:
              type: string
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
              description: From 1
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
        outputs:
          description: What the `read` steps before `from` gave
          type: object
          propertyNames:
            type: string
          additionalProperties:
            type: string
            maxLength: 100000
        dryRun:
          default: false
          description: Show what the next step would act on, and send nothing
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
    SharedTask:
      type: object
      properties:
        reprise:
          type: number
          const: 1
          description: The file's format
        home:
          description: Paths under this folder move under the importing user's home
          type: string
          maxLength: 4096
          pattern: ^(\/.*)?$
        task:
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
          const: 1
          description: The file's format
        home:
          description: Paths under this folder move under the importing user's home
          type: string
          maxLength: 4096
          pattern: ^(\/.*)?$
        task:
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
            contains:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            equals:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there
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
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              $ref: "#/components/schemas/WindowRef"
            target:
              $ref: "#/components/schemas/Target"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
          required:
            - action
            - target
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
            contains:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            equals:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there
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
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              $ref: "#/components/schemas/WindowRefInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
          required:
            - action
            - target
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
    StepResult:
      type: object
      properties:
        stepId:
          type: string
        order:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
          description: From 1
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
        wordless:
          description: It has no name and no label, which sets it apart from its twins
          type: boolean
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
          required:
            - row
            - column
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
        wordless:
          description: It has no name and no label, which sets it apart from its twins
          type: boolean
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
          required:
            - row
            - column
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 1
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 1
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
              required:
                - id
                - status
                - createdAt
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
        diff:
          type: string
          description: A unified diff of the task's YAML against the version before; empty for the first
      required:
        - version
        - createdAt
        - reason
        - diff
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
            contains:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            equals:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there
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
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              $ref: "#/components/schemas/WindowRef"
            target:
              $ref: "#/components/schemas/Target"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
          required:
            - action
            - target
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
            contains:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            equals:
              description: With `file` or `target`
              type: string
              maxLength: 100000
            changed:
              description: "With `file`: it was written since the run began"
              type: boolean
            empty:
              description: "With `file`: it has no content"
              type: boolean
            inTable:
              description: "With `appears` or `disappears`: the cells of a page's tables count as lines"
              type: boolean
            learned:
              description: It is what the demonstration achieved, and no person wrote it
              type: boolean
            tookMs:
              description: "With `appears`: how long that took in the demonstration"
              type: integer
              minimum: 0
              maximum: 3600000
            absent:
              description: Expect that it is not there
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
            frames:
              description: The frames of the recording that it came from
              type: array
              items:
                type: integer
                minimum: -9007199254740991
                maximum: 9007199254740991
            window:
              $ref: "#/components/schemas/WindowRefInput"
            target:
              $ref: "#/components/schemas/TargetInput"
            as:
              type: string
              maxLength: 64
              pattern: ^[\p{L}_][\p{L}\p{N}_-]*$
              description: Its key in the run's `outputs`, and its `{{name}}` in later steps
          required:
            - action
            - target
            - as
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/Step"
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 1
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
              raw:
                description: Typed at a shell's prompt as it is, unescaped
                type: boolean
            additionalProperties: false
        evolution:
          description: "`propose` by default"
          type: string
          enum:
            - propose
            - auto
            - off
        steps:
          minItems: 1
          maxItems: 2000
          type: array
          items:
            $ref: "#/components/schemas/StepInput"
        id:
          type: string
        version:
          type: integer
          minimum: -9007199254740991
          maximum: 9007199254740991
        formatVersion:
          type: integer
          minimum: 1
          maximum: 1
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
paths:
  /health:
    get:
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
  /recordings/{id}:
    get:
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
      summary: Create a task
      tags:
        - tasks
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
          application/yaml:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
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
          application/yaml:
            schema:
              $ref: "#/components/schemas/WrittenTaskInput"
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
          description: "An `approved` change is in the task, on trial: it is `kept` once a run passes with it, and `reverted` if one fails with it. A `stale` one was overtaken by another change to its steps"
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
      summary: Start a run
      tags:
        - runs
      requestBody:
        required: false
        content:
          application/json:
            schema:
              $ref: "#/components/schemas/RunRequestInput"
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
  /runs/{id}/cancel:
    post:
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
  /runs/{id}/junit.xml:
    get:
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
  /runs/{id}/events:
    get:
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
  /desktops:
    get:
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
      parameters:
        - schema:
            type: string
          in: path
          name: name
          required: true
          description: screen_info, screenshot, wait, list_windows, active_window, cursor_position, ui_tree, click_element, set_text, click, mouse_move, mouse_down, mouse_up, drag, scroll, type_text, key, hold_key, list_tasks, run_task, start_recording, save_task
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
servers:
  - url: /
security:
  - token: []
