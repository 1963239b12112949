// As much of Node.js and Puppeteer as the browser tests use.
declare const __dirname: string;
declare const process: { argv: string[]; env: Record<string, string | undefined>; exitCode: number; getuid?(): number };
declare module "node:*";
declare module "axe-core";
declare module "puppeteer-core";

interface Page {
  goto(address: string): Promise<unknown>;
  reload(): Promise<unknown>;
  close(): Promise<void>;
  click(selector: string): Promise<void>;
  focus(selector: string): Promise<void>;
  type(selector: string, text: string): Promise<void>;
  select(selector: string, value: string): Promise<unknown>;
  keyboard: { press(key: string): Promise<void> };
  evaluate<Given extends unknown[], Found>(code: string | ((...given: Given) => Found), ...given: Given): Promise<Awaited<Found>>;
  waitForFunction<Given>(code: (given: Given) => unknown, options?: object, given?: Given): Promise<unknown>;
  screenshot(options: { path: string; fullPage: boolean }): Promise<unknown>;
  setViewport(size: { width: number; height: number }): Promise<void>;
  emulateMediaFeatures(features: { name: string; value: string }[]): Promise<void>;
  on(event: "pageerror", listen: (error: Error) => void): void;
}

/** A line of `verify --json`. */
interface Verified {
  level?: string;
  status?: string;
  undecided?: string;
  findings: { severity: string; code: string; file: string; line: number; message: string }[];
}
