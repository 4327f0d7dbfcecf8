// Keeps a run up to date from its events. Fetching it after each one would cost megabytes a second in a long loop.
import { type DaemonEvent, hasEnded } from '@reprise/client';
import type { Run, StepEvidence, StepResult } from '@reprise/schema';
import { pathOf } from '@reprise/schema/results';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { api } from '../api/client.ts';
import { addListener } from '../api/events.ts';
import { type Live, useLive } from '../api/live.ts';

const REDRAW_MS = 150;

type StepEvent = Extract<DaemonEvent, { type: `step.${string}` }>;

const isStepEvent = (event: DaemonEvent | undefined, runId: string): event is StepEvent =>
  event !== undefined && 'stepId' in event && event.runId === runId;

const NOTHING_YET = { locator: null, confidence: null, verified: false, durationMs: null, error: null };

/** The fetched run may already know some of the events, so none takes a step back to an earlier state. */
function withEvents(run: Run, events: StepEvent[]): Run {
  const steps = new Map<string, StepResult>(run.steps.map((step) => [pathOf(step), step]));
  for (const event of events) {
    const path = pathOf(event);
    const known = steps.get(path);
    if (event.type === 'step.finished') steps.set(path, event);
    else if (event.type === 'step.started') {
      if (!known || known.status === 'pending')
        steps.set(path, { ...NOTHING_YET, ...event, status: 'running', proof: 'none', log: [] });
    } else if (known?.status === 'running' && !known.log.includes(event.message))
      steps.set(path, { ...known, log: [...known.log, event.message] });
  }
  return { ...run, steps: [...steps.values()].sort((a, b) => a.order - b.order) };
}

export function useLiveRun(id: string): Live<Run> {
  const { data, error } = useLive(
    [id],
    () => api().runs.get(id),
    (event) =>
      event.type === 'run.deleted' ? event.id === id : 'runId' in event && event.runId === id && !('stepId' in event),
  );
  const [events, setEvents] = useState<StepEvent[]>([]);
  useEffect(() => {
    const heard: StepEvent[] = [];
    let redraw: ReturnType<typeof setTimeout> | undefined;
    const removeListener = addListener((event) => {
      if (!isStepEvent(event, id)) return;
      heard.push(event);
      redraw ??= setTimeout(() => {
        redraw = undefined;
        setEvents([...heard]);
      }, REDRAW_MS);
    });
    return () => {
      removeListener();
      clearTimeout(redraw);
    };
  }, [id]);
  return { data: useMemo(() => (data && !hasEnded(data) ? withEvents(data, events) : data), [data, events]), error };
}

/** A step inside another is part of the run only once it has begun, so its evidence is fetched then. */
export function useEvidence(runId: string): StepEvidence[] {
  const askedFor = useRef(new Set<string>()).current;
  function isNewStep(event: DaemonEvent): boolean {
    if (!isStepEvent(event, runId) || askedFor.has(event.stepId)) return false;
    askedFor.add(event.stepId);
    return true;
  }
  const { data = [] } = useLive([runId], () => api().runs.evidence(runId), isNewStep);
  for (const { stepId } of data) askedFor.add(stepId);
  return data;
}
