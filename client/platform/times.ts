/** In the viewer's own zone. */
export function clockTime(instant: string): string {
  return new Date(instant).toLocaleTimeString(undefined, { hour: 'numeric', minute: '2-digit' });
}

export function longDate(instant: string): string {
  return new Date(instant).toLocaleDateString(undefined, { dateStyle: 'full' });
}
