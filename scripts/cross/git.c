// Stands in for Git for Windows under Wine, by running the host's git. Wine can start a program of
// the host, but can neither wait for it nor give it pipes, so all goes through files.

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

/** Writes a word for the shell. A path on the drive Z, which is the host's root, becomes the host's. */
static void put_word(FILE *script, const wchar_t *word) {
  static char text[1 << 17];
  WideCharToMultiByte(CP_UTF8, 0, word, -1, text, sizeof text, NULL, NULL);
  BOOL is_path = _strnicmp(text, "Z:", 2) == 0;
  fputs(" '", script);
  for (const char *at = is_path ? text + 2 : text; *at; at++) {
    if (*at == '\'') fputs("'\\''", script);
    else fputc(is_path && *at == '\\' ? '/' : *at, script);
  }
  fputc('\'', script);
}

static FILE *open_beside(const wchar_t *script, const wchar_t *ending, wchar_t *path) {
  swprintf(path, MAX_PATH, L"%ls.%ls", script, ending);
  return _wfopen(path, L"rb");
}

static void pass_on(const wchar_t *script, const wchar_t *ending, FILE *stream) {
  wchar_t path[MAX_PATH];
  FILE *file = open_beside(script, ending, path);
  if (!file) return;
  _setmode(_fileno(stream), _O_BINARY);
  for (int byte; (byte = fgetc(file)) != EOF;) fputc(byte, stream);
  fclose(file);
  DeleteFileW(path);
}

int wmain(int count, wchar_t **words) {
  static wchar_t folder[1 << 15];
  wchar_t name[MAX_PATH], path[MAX_PATH], line[2 * MAX_PATH];
  GetCurrentDirectoryW(ARRAYSIZE(folder), folder);
  if (!GetTempFileNameW(L"" SCRATCH, L"git", 0, name)) return 127;

  FILE *script = _wfopen(name, L"wb");
  fputs("(cd", script);
  put_word(script, folder);
  fputs(" && exec env PATH=/usr/local/bin:/usr/bin:/bin HOME=/nonexistent git", script);
  for (int word = 1; word < count; word++) put_word(script, words[word]);
  fputs(") </dev/null >\"$0.out\" 2>\"$0.err\"; echo $? >\"$0.part\"; mv \"$0.part\" \"$0.code\"\n", script);
  fclose(script);

  swprintf(line, ARRAYSIZE(line), L"sh \"%ls\"", name + wcslen(L"Z:"));
  for (wchar_t *at = line; *at; at++) if (*at == L'\\') *at = L'/';
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION process;
  if (!CreateProcessW(L"Z:\\bin\\sh", line, NULL, NULL, FALSE, 0, NULL, NULL, &startup, &process)) return 127;

  FILE *ended;
  while (!(ended = open_beside(name, L"code", path))) Sleep(5);
  int code = 127;
  fscanf(ended, "%d", &code);
  fclose(ended);
  DeleteFileW(path);
  pass_on(name, L"out", stdout);
  pass_on(name, L"err", stderr);
  DeleteFileW(name);
  return code;
}
