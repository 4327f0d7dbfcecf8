// Asks Claude where something is, through the computer-use tool. Its click is only ever read, never done.
import type Anthropic from '@anthropic-ai/sdk';
import type { Point } from '@reprise/schema';
import { z } from 'zod';
import { Failure } from '../failure.ts';
import { contains } from '../geometry.ts';
import type { Pixels } from '../pixels.ts';
import type { Progress } from '../progress.ts';
import type { Claude } from './client.ts';
import { type Block, picture, text, UNTRUSTED } from './content.ts';

const TURNS = 3;
const OFFERED = new Set(['left_click', 'screenshot']);
const Click = z.object({ coordinate: z.tuple([z.number(), z.number()]) });

const SYSTEM = `You find one control in a screenshot, for a program that replays a task on a person's real desktop.
Call left_click once, on that control. It must be the very control that is described: one with other words on it, or in \
another row, is a different control however much it looks alike. If it is not there, or two fit, call not_there. \
That is a good answer, and a wrong click does real harm. ${UNTRUSTED}`;

const NOT_THERE: Anthropic.Tool = {
  name: 'not_there',
  description: 'Say that the control is not in the screenshot, or cannot be told from another.',
  input_schema: { type: 'object', properties: { reason: { type: 'string' } }, required: ['reason'] },
};

/** A point on the screen, or why there is none. */
export async function pointAt(
  progress: Progress,
  claude: Claude,
  pixels: Pixels,
  sought: Block[],
): Promise<Point | string> {
  const { COMPUTER_MEMBER_NAME_VALUES: members } = await import('@anthropic-ai/sdk/resources/messages/messages');
  const configs = Object.fromEntries(members.map((name) => [name, { enabled: OFFERED.has(name) }]));
  const tools = [{ type: 'computer_toolset_20260801' as const, configs }, NOT_THERE];
  const { block, scale } = await picture(pixels);
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: [...sought, text('The screen now:'), block] }];

  for (let turn = 0; turn < TURNS; turn++) {
    const request = { model: claude.settings.model, system: SYSTEM, tools, messages, max_tokens: 2000 };
    const { content } = await claude.send(progress, request);
    const uses = content.filter((it) => it.type === 'tool_use');
    const refusal = uses.find(({ name }) => name === NOT_THERE.name);
    if (refusal) return String((refusal.input as { reason?: unknown }).reason ?? 'it is not there');
    if (!uses.length) return content.flatMap((it) => (it.type === 'text' ? it.text : [])).join(' ');
    const clicks = uses.filter(({ name }) => name === 'left_click');
    const [x, y] = Click.safeParse(clicks[0]?.input).data?.coordinate ?? [-1, -1];
    const point = { x: pixels.box.x + Math.round(x / scale), y: pixels.box.y + Math.round(y / scale) };
    if (clicks.length === 1 && contains(pixels.box, point)) return point;

    const results = uses.map(({ id, name }): Anthropic.ToolResultBlockParam => {
      const result =
        name === 'screenshot'
          ? { content: [block] }
          : { is_error: true, content: 'Give one left_click inside the screenshot.' };
      return { type: 'tool_result', tool_use_id: id, toolset_name: 'computer', ...result };
    });
    messages.push({ role: 'assistant', content }, { role: 'user', content: results });
  }
  throw new Failure('claude_failed', `Claude pointed at nothing in ${TURNS} turns`);
}
