/** The browser writes to a temporary file, which replaces the old file only when complete. */
export async function writeFile(directory: FileSystemDirectoryHandle, name: string, contents: Blob): Promise<void> {
  await contents.stream().pipeTo(await (await directory.getFileHandle(name, { create: true })).createWritable());
}
