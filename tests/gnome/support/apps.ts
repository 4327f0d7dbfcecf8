import { fileURLToPath } from 'node:url';

const script = (name: string) => fileURLToPath(new URL(`../apps/${name}`, import.meta.url));

export const ORDERS_APP = script('gtk3.py');
export const BOOKINGS_APP = script('gtk4.py');
export const TICKETS_APP = script('qt6.py');
export const CLAIMS_APP = script('claims.py');
export const SHELF_APP = script('shelf.py');
export const NOTES_APP = script('notes.py');
