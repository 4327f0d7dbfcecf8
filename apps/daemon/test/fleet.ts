// The daemon's real RPC, with calls passed on in memory instead of through Redis or IPC.
import { EventEmitter } from 'node:events';
import { NotDeliveredError, Rpc } from '../src/protocol/rpc.ts';
import { FleetKey } from '../src/queue/fleet-key.ts';

export const DAEMON_ID = 'here';

export function createNetwork() {
  const members = new Map<string, Rpc<never>>();
  return {
    join(address: string) {
      const rpc = new Rpc(address, async (to, message) => {
        if (!members.has(to)) throw new NotDeliveredError(`${to} is not there`);
        void members.get(to).receive(structuredClone(message));
      });
      members.set(address, rpc);
      return rpc;
    },
    leave: (address: string) => members.delete(address),
  };
}

/** Stands in for the daemon's `FleetConnection`. */
export const connectDaemon = (network: ReturnType<typeof createNetwork>) =>
  Object.assign(new EventEmitter(), { up: true, key: new FleetKey('secret'), rpc: network.join(DAEMON_ID) });
