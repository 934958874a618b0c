using System;
using System.Collections.Generic;
using System.Text;

namespace Sightline
{
    /// <summary>Converts strings to the library's and back, with no garbage for one that repeats.</summary>
    internal sealed unsafe class Utf8
    {
        private static readonly UTF8Encoding Strict = new UTF8Encoding(false, true);

        private readonly Dictionary<long, string> known = new Dictionary<long, string>();
        private byte[] buffer = new byte[64];

        /// <summary>The text with a NUL after it, in a new array; or null for null.</summary>
        internal static byte[] Encode(string text) => text == null ? null : Encode(text, null);

        internal static string Decode(byte* text)
        {
            int length = 0;
            while (text[length] != 0)
            {
                length++;
            }
            return Encoding.UTF8.GetString(text, length);
        }

        /// <summary>The same as <see cref="Encode(string)"/>, in an array that the next call overwrites.</summary>
        internal byte[] Borrow(string text)
        {
            if (text == null)
            {
                return null;
            }
            // Names are short and nearly always ASCII, and this loop is quicker than a call of GetBytes.
            byte[] bytes = buffer;
            if (text.Length >= bytes.Length)
            {
                return buffer = Encode(text, bytes);
            }
            for (int index = 0; index < text.Length; index++)
            {
                char letter = text[index];
                if (letter == 0 || letter > 127)
                {
                    return buffer = Encode(text, bytes);
                }
                bytes[index] = (byte)letter;
            }
            bytes[text.Length] = 0;
            return bytes;
        }

        /// <summary>Decodes one of a brain's strings, whose address never changes or is reused.</summary>
        internal string Intern(byte* text)
        {
            if (!known.TryGetValue((long)text, out string decoded))
            {
                decoded = Decode(text);
                known.Add((long)text, decoded);
            }
            return decoded;
        }

        private static byte[] Encode(string text, byte[] reusable)
        {
            int length = Strict.GetByteCount(text);
            byte[] bytes = reusable != null && length < reusable.Length ? reusable : new byte[length + 1];
            Strict.GetBytes(text, 0, text.Length, bytes, 0);
            bytes[length] = 0;
            if (Array.IndexOf(bytes, (byte)0) < length)
            {
                throw new ArgumentException("A string holds a NUL. If it is a file's text, check the encoding.");
            }
            return bytes;
        }
    }
}
