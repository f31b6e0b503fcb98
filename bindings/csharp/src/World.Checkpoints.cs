using System;
using System.Runtime.InteropServices;

namespace Upwell {

public sealed partial class World {
  /// <summary>Saves the whole world. The file gets its name only once it is whole and on the disk.</summary>
  public void SaveCheckpoint(string path) {
    using (var pins = new Pins()) Check(Native.upw_save_checkpoint(Id, pins.Text(Native.NotNull(path, nameof(path)))));
  }

  /// <summary>The same into memory, for up to 2 GB.</summary>
  public byte[] SaveCheckpoint() {
    IntPtr saved;
    UIntPtr size;
    Check(Native.upw_save_checkpoint_to_memory(Id, out saved, out size));
    try {
      var bytes = new byte[checked((int)size.ToUInt64())];
      Marshal.Copy(saved, bytes, 0, bytes.Length);
      return bytes;
    } finally {
      Native.upw_free(saved);
    }
  }

  /// <summary>A new world that goes on as the saved one would. Find its items by their names.</summary>
  public static World LoadCheckpoint(string path, WorldDef def = null) {
    Native.NotNull(path, nameof(path));
    return new World(def, (Pins pins, ref Native.WorldDef native, out ulong made) =>
        Native.upw_load_checkpoint(pins.Text(path), ref native, out made));
  }

  public static World LoadCheckpoint(byte[] bytes, WorldDef def = null) {
    Native.NotNull(bytes, nameof(bytes));
    return new World(def, (Pins pins, ref Native.WorldDef native, out ulong made) =>
        Native.upw_load_checkpoint_from_memory(pins.Array(bytes), (UIntPtr)bytes.Length, ref native, out made));
  }
}

}
