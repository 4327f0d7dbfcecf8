/**
 * The body that /docs offers for each operation. Left to itself, that page would make one up with every field in it,
 * and some fields exclude each other.
 */
export const BODY_EXAMPLES: Record<string, unknown> = {
  createTask: {
    name: 'Greet',
    params: { who: { default: 'world' } },
    steps: [{ action: 'script', run: 'echo "Hello, $1"', args: ['{{who}}'], as: 'greeting' }],
  },
  updateTask: { name: 'Greet', steps: [{ action: 'script', run: 'echo Hello', as: 'greeting' }] },
  rollBackTask: { version: 1 },
  importTask: { reprise: 2, task: { name: 'Pause', steps: [{ action: 'wait', ms: 100 }] }, images: {} },
  startRun: { params: {} },
  startRecording: {},
  markRecording: { kind: 'read', as: 'total' },
  analyzeRecording: { name: 'My task' },
  putSecret: { value: 'correct horse' },
  createToken: { name: 'ci', run: ['Greet'] },
  createWebhook: { url: 'http://127.0.0.1:9000/reprise', status: ['failed', 'interrupted'] },
  callTool: {},
};
