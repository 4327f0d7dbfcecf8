import { fileURLToPath } from 'node:url';

const script = (name: string) => fileURLToPath(new URL(`../apps/${name}`, import.meta.url));

export const ORDERS_APP = script('gtk3.py');
export const BOOKINGS_APP = script('gtk4.py');
