import { toArrayLiteral, toBase64url, toHex, toWorldLink } from '#core/message/text';
import { useDocumentStore } from '../document/document';
import { useToastsStore } from './toasts';

export const COPY_FORMATS = {
  'a link': toWorldLink,
  base64url: toBase64url,
  hex: toHex,
  'an array': toArrayLiteral,
};

export function copyText(text: string, successMessage: string): void {
  const toasts = useToastsStore();
  navigator.clipboard.writeText(text).then(
    () => toasts.showInfo(successMessage),
    () => toasts.showError('Writing to the clipboard failed.'),
  );
}

export function copyMessageAs(form: keyof typeof COPY_FORMATS): void {
  copyText(
    COPY_FORMATS[form](useDocumentStore().bytes),
    `Copied as ${form}. Paste it into any Ninety to open this world.`,
  );
}
