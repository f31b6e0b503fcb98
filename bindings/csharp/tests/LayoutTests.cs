using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;

namespace Upwell.Tests {

/// <summary>Compares the wrapper with the installed headers, which are in the folder that UPWELL_INCLUDE names.
/// </summary>
static class LayoutTests {
  const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;
  static readonly string include = Environment.GetEnvironmentVariable("UPWELL_INCLUDE");

  static readonly Dictionary<string, Type> renamed = new Dictionary<string, Type> {
    ["pose"] = typeof(RigidPose), ["ray"] = typeof(RayQuery)
  };

  static readonly Dictionary<Type, string> prefixes = new Dictionary<Type, string> {
    [typeof(Status)] = "", [typeof(Direction)] = "", [typeof(Backend)] = "backend_", [typeof(Method)] = "method_",
    [typeof(Sides)] = "open_", [typeof(ShapeKind)] = "shape_", [typeof(Native.Slip)] = "slip_",
    [typeof(Adaptive)] = "adaptive_", [typeof(Search)] = "search_", [typeof(Preset)] = "preset_",
    [typeof(WhitewaterKind)] = "whitewater_"
  };

  static string Snake(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

  static string[] Find(string header, string pattern) =>
      Regex.Matches(File.ReadAllText($"{include}/upwell/{header}"), pattern).Cast<Match>()
          .Select(match => match.Groups[1].Value).ToArray();

  static void CompileAsC(IEnumerable<string> claims) {
    File.WriteAllLines("layout.c", claims.Select(claim => $"_Static_assert({claim}, \"\");"));
    string flags = $"-std=c11 -fsyntax-only -I \"{include}\" -include upwell/upwell.h layout.c";
    using (Process compiler = Process.Start(new ProcessStartInfo("gcc", flags) { UseShellExecute = false })) {
      compiler.WaitForExit();
      Expect.Equal(compiler.ExitCode, 0);
    }
  }

  static IEnumerable<string> ClaimsOf(string name) {
    Type type = renamed.ContainsKey(name)
        ? renamed[name]
        : typeof(Native).GetNestedTypes().Concat(typeof(Native).Assembly.GetTypes()).First(t => Snake(t.Name) == name);
    yield return $"sizeof(upw_{name}) == {Marshal.SizeOf(type)}";
    foreach (FieldInfo field in type.GetFields(Any).Where(field => !field.IsStatic)) {
      Type kind = field.FieldType.IsEnum ? Enum.GetUnderlyingType(field.FieldType) : field.FieldType;
      string member = $"((upw_{name}*)0)->{Snake(field.Name)}";
      int isReal = Convert.ToInt32(kind == typeof(float) || kind == typeof(double));
      yield return $"offsetof(upw_{name}, {Snake(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}";
      yield return $"sizeof({member}) == {Marshal.SizeOf(kind)}";
      yield return $"_Generic({member}, float: 1, double: 1, default: 0) == {isReal}";
    }
  }

  public static void StructsHaveTheSizesAndOffsetsOfC() {
    string[] structs = Find("upwell_types.h", @"typedef struct upw_(\w+) \{(?! uint64_t id; \})");
    Expect.Below(20, structs.Length);
    CompileAsC(structs.SelectMany(ClaimsOf));
  }

  public static void EnumsHaveTheValuesOfC() {
    var values = (from pair in prefixes
                  from object value in Enum.GetValues(pair.Key)
                  where !value.Equals(Sides.None)
                  select new { Name = $"UPW_{pair.Value}{Snake($"{value}")}".ToUpperInvariant(), Value = (int)value });
    CompileAsC(values.Select(entry => $"{entry.Name} == {entry.Value}"));
    string[] missing = Find("upwell_types.h", @"(UPW_\w+) = ").Except(values.Select(entry => entry.Name)).ToArray();
    Expect.Equal(string.Join(" ", missing), "");
  }

  public static void EveryFunctionIsDeclaredAndFound() {
    string[] functions = Find("upwell.h", @"(?m)^UPW_API .*? (upw_\w+)\(");
    Expect.Below(50, functions.Length);
    Expect.Equal(string.Join(" ", functions.Except(typeof(Native).GetMethods(Any).Select(method => method.Name))), "");
    Marshal.PrelinkAll(typeof(Native));
    Expect.True(Regex.IsMatch(World.Version, @"^\d+\.\d+\.\d+$"));
  }
}

}
