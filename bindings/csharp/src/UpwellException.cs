using System;

namespace Upwell {

public enum Status {
  Ok,
  /// <summary>A scene, a mesh or an argument cannot be used.</summary>
  BadInput,
  /// <summary>The item, or its world, is gone.</summary>
  StaleHandle,
  NotFound,
  /// <summary>The caller's arrays have too little room.</summary>
  TooSmall,
  /// <summary>The state is no longer finite, or the device is lost or full. Reset the world, or make another.</summary>
  SimulationFailed,
  OutOfMemory,
  /// <summary>This build of the library leaves it out.</summary>
  Unsupported,
  InternalError,
  /// <summary>The liquid would pass the limit on particles.</summary>
  LimitReached,
  /// <summary>A file cannot be written, as on a full disk.</summary>
  CannotWrite
}

/// <summary>A call that the library refused, which changes nothing, or a step that failed.</summary>
public sealed class UpwellException : Exception {
  public Status Status { get; }

  internal UpwellException(Status status, string message) : base(message) { Status = status; }
}

}
