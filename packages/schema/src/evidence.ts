import { z } from 'zod';
import { Box, Point } from './geometry.ts';
import { LIMITS } from './limits.ts';
import { template } from './template-fields.ts';

const Words = z.string().max(LIMITS.textLength);
const Template = template();

export const ImageId = z
  .string()
  .regex(/^[0-9a-f]{64}$/)
  .describe('The SHA-256 of a PNG file');

export const ElementState = z.strictObject({
  focused: z.boolean().optional(),
  checked: z.boolean().optional(),
  mixed: z.boolean().optional().describe('A tick box that is partly ticked, which is neither checked nor unchecked'),
  selected: z.boolean().optional(),
  expanded: z.boolean().optional(),
  enabled: z.boolean().optional(),
});
export type ElementState = z.infer<typeof ElementState>;

export const Caret = z
  .strictObject({
    before: Template.optional(),
    after: Template.optional(),
    atEnd: z.boolean().optional(),
  })
  .describe(
    'Where a click puts the caret: between these texts, in which a line break is the edge of a line, or after all the text',
  );
export type Caret = z.infer<typeof Caret>;

export const TwinOrder = z
  .strictObject({
    index: z.int().min(0).describe('Its place in the order of the tree, from 0'),
    count: z.int().min(2).describe('How many there were'),
    digest: z
      .string()
      .regex(/^[0-9a-f]{64}$/)
      .describe('The SHA-256 of the roles, words and values in the smallest container that holds them all'),
  })
  .describe('Its place among twins that no words tell apart. It picks only while `count` and `digest` are the same');
export type TwinOrder = z.infer<typeof TwinOrder>;

export const Target = z
  .strictObject({
    role: Words.optional().describe("AT-SPI's role name, such as `push button`"),
    name: Template.optional().describe('Its accessible name, or the words on it'),
    label: Template.optional().describe('The words beside it, for a control with no lasting name of its own'),
    near: z
      .union([Template, z.array(Template).max(20)])
      .optional()
      .describe('The text of its row or group that sets it apart from its twins'),
    column: Template.optional().describe(
      'The header over its cell. With no role, the target is that cell in the row of `near`',
    ),
    table: Words.optional().describe(
      'The title of its table or of the group around that, where another has the same columns',
    ),
    tableOfTwo: z
      .enum(['first', 'second'])
      .optional()
      .describe('Which of two tables it lies in, where they have the same columns and no titles tell them apart'),
    caret: Caret.optional(),
    under: Template.optional().describe('For a field with no words: the control that stands over it and over no twin'),
    byPicture: z.boolean().optional().describe('Only its picture tells it from its twins. `false` forbids trying that'),
    colour: z
      .string()
      .regex(/^#[0-9a-f]{6}$/)
      .optional()
      .describe('For a nameless patch of a palette: the colour that fills it, such as `#c58764`'),
    wordless: z.boolean().optional().describe('It has no name and no label, which sets it apart from its twins'),
    placeholder: Words.optional().describe('For a field with no words: the hint that it shows while it is empty'),
    order: TwinOrder.optional(),
    arrow: z
      .enum(['up', 'down', 'left', 'right'])
      .optional()
      .describe('For a button of a scroll bar: the way that it scrolls'),
    question: Template.optional().describe('For a button of a message box: what the box asks'),
    byLabel: z.boolean().optional().describe('A value that may have changed: `label` finds it, and `name` does not'),
    ancestors: z
      .array(z.strictObject({ role: Words, name: Template.optional() }))
      .max(100)
      .optional()
      .describe('From its parent upwards'),
    dom: z
      .strictObject({
        tag: Words,
        id: Words.optional(),
        name: Words.optional(),
        type: Words.optional(),
        class: Words.optional().describe('For an element with no words: the classes that it must have'),
      })
      .optional(),
    cell: z
      .strictObject({
        row: z.int().min(0).optional(),
        column: z.int().min(0).optional(),
        keyColumn: z.int().min(0).optional().describe('The column that held `near`'),
        keyHeader: Words.optional().describe('The header over the column that names its row'),
        newRow: z.boolean().optional().describe('In a sheet: it lies in the first empty row under the others'),
      })
      .optional()
      .describe('Its place in a table or a sheet'),
    popup: z.boolean().optional().describe('It lies in an open menu or list, which may reach beyond the window'),
    oneLine: z.boolean().optional().describe('Enter or Tab would leave this field'),
    program: Words.optional().describe('In a terminal: the program that reads the keys'),
    hidden: z.boolean().optional().describe('In a terminal: the program hides what is typed'),
    labelAt: z.enum(['left', 'above']).optional().describe('In pixels: on which side of its field `label` stands'),
    fieldLine: z
      .strictObject({ label: Template, number: z.int().min(2), count: z.int().min(2) })
      .optional()
      .describe('In pixels: an empty field with no label, which is line `number` of the `count` that share this label'),
    keypad: z.boolean().optional().describe('In pixels: `name` is on one of a grid of keys'),
    beside: z.boolean().optional().describe('In pixels: the press fell in the blank after its words'),
    area: z
      .enum(['main', 'spot'])
      .optional()
      .describe(
        "In pixels: a place that has no words. `main` is the free space in the window's one large pane. For a `spot`, `image` shows its surroundings, which must look the same",
      ),
    image: ImageId.optional().describe('The pixels of `box`'),
    box: Box.optional().describe("Relative to the window's client area"),
    point: Point.optional().describe('Where the press fell, as fractions of `box`'),
  })
  .meta({ id: 'Target' });
export type Target = z.infer<typeof Target>;

export const WindowKey = z
  .int()
  .describe('Steps with the same key act on the same window, whatever its title has become');

export const WindowRef = z
  .strictObject({
    key: WindowKey.optional(),
    class: Words.optional().describe('The class in WM_CLASS'),
    title: Template.optional().describe('Plain text, which may hold parameters'),
    dialog: z.boolean().optional(),
    width: z.number().optional(),
    height: z.number().optional(),
  })
  .meta({ id: 'WindowRef' });
export type WindowRef = z.infer<typeof WindowRef>;

/** Something that usually means that the app has refused or failed. */
export const Alarm = z.enum(['alert', 'dialog', 'invalid', 'exit']);
export type Alarm = z.infer<typeof Alarm>;

export const Effect = z
  .strictObject({
    opened: WindowRef.optional().describe('This window opened'),
    closed: z.boolean().optional().describe("The step's window closed"),
    popup: z.enum(['opened', 'closed']).optional().describe('A menu or list opened or closed'),
    title: z.boolean().optional().describe("The window's title changed"),
    state: ElementState.optional().describe('The target came into this state'),
    gone: z.boolean().optional().describe('The target itself went away'),
    value: z.boolean().optional().describe('The field came to hold the typed text'),
    whole: z
      .boolean()
      .optional()
      .describe('The typed text was all that the field then held, so a replay replaces what it finds there'),
    fills: z
      .strictObject({ field: Target, value: Template })
      .optional()
      .describe('This field or drop-down list came to show this value'),
    selection: z.array(Template).max(1000).optional().describe('Exactly the rows with these words came to be selected'),
    chosen: Template.optional().describe('The keys came to the row or option with these words'),
    unseenChoice: z
      .boolean()
      .optional()
      .describe(
        'The recording did not see what these arrow keys picked, so a replay stops if they would pick from a list',
      ),
    clipboard: z.boolean().optional().describe('Something was copied'),
    prompt: z.boolean().optional().describe("The command ended, and the shell's prompt came back"),
    shellComplains: z
      .boolean()
      .optional()
      .describe('The shell said that it could not run something. Without this, such a message fails the run'),
    alarms: z
      .array(Alarm)
      .optional()
      .describe(
        'Which of these followed it: an alert, a dialog inside the window, a field marked invalid, the end of the app. Any other fails the run',
      ),
    screen: z.boolean().optional().describe('Pixels outside the target changed, carets and clocks aside'),
    area: Box.optional().describe('Where they changed, relative to the window'),
  })
  .describe('What a step did when it was recorded; empty if it did nothing visible')
  .meta({ id: 'Effect' });
export type Effect = z.infer<typeof Effect>;
