// What the Messages API refuses, as its documentation and the SDK's types have it.
import sharp from 'sharp';

const MODELS = ['claude-opus-5-6', 'claude-sonnet-5-6', 'claude-haiku-5-5', 'claude-sonnet-5-5', 'claude-fable-5-2'];
const FIELDS = ['model', 'max_tokens', 'messages', 'system', 'tools', 'output_config', 'stream'];
const MEMBERS = `key hold_key type cursor_position mouse_move left_mouse_down left_mouse_up left_click left_click_drag
  right_click middle_click double_click triple_click scroll wait screenshot zoom`.split(/\s+/);
const KEYWORDS =
  'type properties required additionalProperties items minItems enum const anyOf allOf description title format $ref $defs'.split(
    ' ',
  );

export class Rejection extends Error {
  constructor(
    message: string,
    readonly status = 400,
  ) {
    super(message);
  }
}

function insist(condition: unknown, message: string, status?: number) {
  if (!condition) throw new Rejection(message, status);
}

export const blocksOf = (content) =>
  typeof content === 'string'
    ? [{ type: 'text', text: content }]
    : content.flatMap((block) => [block, ...(block.content ? blocksOf(block.content) : [])]);

function checkSchema(schema) {
  for (const keyword of Object.keys(schema))
    insist(KEYWORDS.includes(keyword), `output_config: ${keyword} is not supported`);
  insist(schema.type !== 'object' || schema.additionalProperties === false, 'additionalProperties must be false');
  for (const inner of [...Object.values(schema.properties ?? {}), ...(schema.anyOf ?? []), schema.items ?? {}]) {
    if (Object.keys(inner).length) checkSchema(inner);
  }
}

function checkTool(tool) {
  if (!tool.type)
    return insist(/^[\w-]{1,128}$/.test(tool.name) && tool.input_schema?.type === 'object', 'tools: a malformed tool');
  insist(tool.type === 'computer_toolset_20260801', `tools: ${tool.type} is not supported for this model`);
  insist(
    Object.keys(tool).every((field) => ['type', 'configs', 'cache_control'].includes(field)),
    'tools: extra inputs',
  );
  insist(
    Object.keys(tool.configs ?? {}).every((name) => MEMBERS.includes(name)),
    'tools: an unknown member',
  );
}

function checkTurns(messages) {
  insist(
    messages[0]?.role === 'user' && messages.at(-1).role === 'user',
    "messages: the first and last turns are the user's",
  );
  for (const [i, { content }] of messages.entries()) {
    insist(
      content.length && blocksOf(content).every((it) => it.type !== 'text' || it.text),
      `messages.${i}: empty content`,
    );
    for (const use of blocksOf(content).filter(({ type }) => type === 'tool_use')) {
      const result = blocksOf(messages[i + 1].content).find(({ tool_use_id }) => tool_use_id === use.id);
      insist(result && result.toolset_name === use.toolset_name, `messages.${i}: tool_use without its tool_result`);
    }
  }
}

/** Throws a `Rejection`, or gives the sizes of the request's images. */
export async function checkRequest(headers, bytes: Buffer) {
  insist(bytes.length <= 32e6, 'The request is too large', 413);
  insist(headers['anthropic-version'], 'anthropic-version: the header is required');
  insist(!headers['anthropic-beta'], `Unexpected value for the anthropic-beta header: ${headers['anthropic-beta']}`);
  const body = JSON.parse(bytes.toString());
  for (const field of Object.keys(body)) insist(FIELDS.includes(field), `${field}: extra inputs are not permitted`);
  insist(MODELS.includes(body.model), `model: ${body.model}`, 404);
  insist(
    Number.isInteger(body.max_tokens) && body.max_tokens > 0 && body.max_tokens <= 64_000,
    'max_tokens: out of range',
  );
  body.tools?.forEach(checkTool);
  if (body.output_config) checkSchema(body.output_config.format.schema);
  checkTurns(body.messages);

  const images = body.messages.flatMap(({ content }) => blocksOf(content)).filter(({ type }) => type === 'image');
  insist(images.length <= 100, 'messages: too many images');
  const sizes = [];
  for (const { source, transformations } of images) {
    const { width, height, format } = await sharp(Buffer.from(source.data, 'base64')).metadata();
    insist(
      source.media_type === `image/${format}` && source.data.length <= 5e6,
      'image: wrong media type, or too large',
    );
    insist(Math.max(width, height) <= (images.length > 20 ? 2000 : 8000), 'image: a side is too long');
    const shrinks = Math.max(width, height) > 1568 || width * height > 1_150_000;
    insist(!shrinks || transformations?.oversized_image !== 'error', `image: ${width}x${height} is too large`);
    sizes.push({ width, height });
  }
  return sizes;
}
