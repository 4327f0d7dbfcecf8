/** The dashboard's title while it shows a recording that is going. The recorder knows its window by it. */
export const RECORDING_TITLE = 'Reprise is recording';
