const HOME_VARIABLES = ['HOME', 'USERPROFILE', 'APPDATA', 'LOCALAPPDATA', 'XDG_DATA_HOME', 'XDG_CACHE_HOME'];

/** Environment variables that put the user's files under `directory` on every platform. */
export function createHomeEnvironment(directory: string): Record<string, string> {
  return Object.fromEntries(HOME_VARIABLES.map((name) => [name, directory]));
}
