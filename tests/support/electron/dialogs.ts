import type * as Electron from 'electron';

type DialogMembers = Pick<Electron.Dialog, 'showOpenDialog' | 'showMessageBox' | 'showMessageBoxSync'>;
type Options = Electron.OpenDialogOptions | Electron.MessageBoxOptions;
type DialogArguments<GivenOptions> =
  [window: Electron.BaseWindow, options: GivenOptions] | [options: GivenOptions];

/** Answers dialogs from the `answers` queue: paths, or a button's label. With an empty queue, a message box stays open. */
export class MockDialogs implements DialogMembers {
  readonly answers: (string | string[])[] = [];
  readonly shown: (Options & { modal: boolean })[] = [];

  private recordDialog<GivenOptions extends Options>(args: DialogArguments<GivenOptions>): GivenOptions {
    const options = args.length === 2 ? args[1] : args[0];
    this.shown.push({ ...options, modal: args.length === 2 });
    return options;
  }

  private pressButton({ buttons = [] }: Electron.MessageBoxSyncOptions): number {
    const label = String(this.answers.shift());
    if (!buttons.includes(label)) throw new Error(`Button “${label}” is not one of ${buttons.join(', ')}.`);
    return buttons.indexOf(label);
  }

  async showOpenDialog(
    ...args: DialogArguments<Electron.OpenDialogOptions>
  ): Promise<Electron.OpenDialogReturnValue> {
    this.recordDialog(args);
    const filePaths = [this.answers.shift() ?? []].flat();
    return { canceled: filePaths.length === 0, filePaths };
  }

  showMessageBoxSync(...args: DialogArguments<Electron.MessageBoxSyncOptions>): number {
    return this.pressButton(this.recordDialog(args));
  }

  async showMessageBox(
    ...args: DialogArguments<Electron.MessageBoxOptions>
  ): Promise<Electron.MessageBoxReturnValue> {
    const options = this.recordDialog(args);
    if (this.answers.length > 0) return { response: this.pressButton(options), checkboxChecked: false };
    await new Promise((dismiss) => options.signal?.addEventListener('abort', dismiss));
    return { response: options.cancelId ?? 0, checkboxChecked: false };
  }
}
