using System;
using System.Collections.Generic;

namespace Sightline
{
    /// <summary>Checks each frame as it comes, with the detectors of <c>sightline audit</c>.</summary>
    public sealed unsafe class Auditor : NativeObject
    {
        private readonly Callbacks callbacks = new Callbacks();

        /// <summary>An auditor with the default limits.</summary>
        public Auditor() : base(Create()) { }

        private NativeAuditor* Raw => (NativeAuditor*)Address;

        /// <summary>Sets a limit, such as "pop_m", before the first frame or just after a report.</summary>
        public void SetLimit(string name, double value)
        {
            fixed (byte* text = Utf8.Encode(name))
            {
                Check(Native.sightline_auditor_set_limit(Raw, text, value));
            }
        }

        /// <summary>Checks a brain's last view. With no world, the checks for walls are skipped.</summary>
        public void Push(Brain brain, World world = null, uint pane = 0)
        {
            NativeAuditor* auditor = Raw;
            NativeBrain* source = brain == null ? null : brain.Raw;
            NativeWorld table;
            NativeWorld* queries = callbacks.Begin(world, &table);
            Status status = Native.sightline_auditor_push(auditor, source, pane, queries);
            callbacks.End(queries);
            Check(status);
            GC.KeepAlive(brain);
        }

        /// <summary>Reports on the frames since the last report. Leave ten seconds or more between reports.</summary>
        public AuditReport Report(World world = null)
        {
            NativeAuditor* auditor = Raw;
            var report = new NativeAuditReport { size = (uint)sizeof(NativeAuditReport) };
            NativeWorld table;
            NativeWorld* queries = callbacks.Begin(world, &table);
            Status status = Native.sightline_auditor_report(auditor, queries, &report);
            callbacks.End(queries);
            Check(status);

            var findings = new Finding[report.FindingCount];
            for (uint index = 0; index < findings.Length; index++)
            {
                var finding = new NativeFinding { size = (uint)sizeof(NativeFinding) };
                Check(Native.sightline_auditor_finding(auditor, index, &finding));
                findings[index] = new Finding(finding);
            }
            var result = new AuditReport(report, findings);
            GC.KeepAlive(this);
            return result;
        }

        internal override Status Free(void* pointer) => Native.sightline_auditor_free((NativeAuditor*)pointer);

        private static NativeAuditor* Create()
        {
            NativeAuditor* auditor;
            Native.Check(Native.sightline_auditor_new(&auditor));
            return auditor;
        }
    }

    /// <summary>The result of an audit.</summary>
    public sealed unsafe class AuditReport
    {
        internal AuditReport(NativeAuditReport report, Finding[] findings)
        {
            Findings = findings;
            Frames = report.Frames;
            Cuts = report.Cuts;
            Seconds = report.Seconds;
            Skipped = Utf8.Decode(report.skipped);
        }

        /// <summary>The faults, in order of time.</summary>
        public IReadOnlyList<Finding> Findings { get; }

        /// <summary>How many views were checked.</summary>
        public ulong Frames { get; }

        /// <summary>How many of them were flagged as cuts, after each pane's first.</summary>
        public ulong Cuts { get; }

        /// <summary>The time from the first to the last.</summary>
        public double Seconds { get; }

        /// <summary>The checks that lacked data, such as "penetration occluded" with no world; or "".</summary>
        public string Skipped { get; }
    }

    /// <summary>One episode of one fault.</summary>
    public sealed unsafe class Finding
    {
        private readonly NativeFinding numbers;
        private readonly string message;

        internal Finding(NativeFinding finding)
        {
            numbers = finding;
            message = Utf8.Decode(finding.message);
            Kind = Utf8.Decode(finding.kind);
            Camera = Utf8.Decode(finding.camera);
            Unit = Utf8.Decode(finding.unit);
            Advice = Utf8.Decode(finding.advice);
        }

        /// <summary>Such as "jitter" or "pop".</summary>
        public string Kind { get; }

        /// <summary>The camera that was live.</summary>
        public string Camera { get; }

        /// <summary>Such as "m" or "px". Lengths are not converted.</summary>
        public string Unit { get; }

        /// <summary>How to fix it.</summary>
        public string Advice { get; }

        /// <summary>The split-screen pane.</summary>
        public uint Pane => numbers.Pane;

        /// <summary>When it began, in seconds since the auditor's first frame.</summary>
        public double StartS => numbers.StartS;

        /// <summary>When it was last seen.</summary>
        public double EndS => numbers.EndS;

        /// <summary>Where the camera was when it began.</summary>
        public Vec3 Position => numbers.Position;

        /// <summary>The worst measurement, in <see cref="Unit"/>.</summary>
        public double Value => numbers.Value;

        /// <summary>The limit that it broke, in <see cref="Unit"/>.</summary>
        public double Limit => numbers.Limit;

        /// <summary>One line for a log, in glTF's space.</summary>
        public override string ToString() => message;
    }
}
