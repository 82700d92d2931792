// The globals that Django's JavaScriptCatalog view defines.

declare function gettext(message: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function pgettext(context: string, message: string): string;
declare function interpolate(format: string, values: unknown[]): string;
declare function interpolate(format: string, values: Record<string, unknown>, named: true): string;
