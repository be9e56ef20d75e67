"""The captures of crn-network, as tshark reads them with our dissector."""
import csv
import io
import shutil
import struct
import subprocess
import unittest
from collections import Counter

from support import ROOT, ProgramTest, read_csv

DISSECTOR = ROOT / "utils" / "wireshark" / "crn.lua"
REPORT, DECISION, DATA, ACK = 1, 2, 3, 4


def frame(kind, body, length=None):
    return struct.pack(">BHHHHI", kind, 7, 1, 0, len(body) if length is None else length, 9) + body


def decision(pd=0.75, pf=0.25, posterior=0.5):
    return frame(DECISION, struct.pack(">BBBHfff", 0, 2, 3, 4, pd, pf, posterior))


def data(key_bytes=24, sealed=bytes(range(10))):
    return frame(DATA, struct.pack(">IBH", 2 ** 32 - 1, key_bytes, 0x88b5) + sealed)


@unittest.skipUnless(shutil.which("tshark"), "tshark is not installed")
class PcapTest(ProgramTest):
    def dissect(self, path, fields, *options):
        """One dictionary for each frame, by the names of the crn.* fields; no Lua error in any."""
        names = [f"crn.{field}" for field in fields.split()] + ["_ws.col.Info", "_ws.lua.error"]
        result = subprocess.run(
            ["tshark", "-n", "-r", path, "-X", f"lua_script:{DISSECTOR}", "-T", "fields", *options,
             *(f"-e{name}" for name in names)], cwd=self.folder, text=True, capture_output=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        frames = list(csv.DictReader(io.StringIO(result.stdout), fields.split() + ["info", "error"],
                                     delimiter="\t"))
        self.assertEqual([one for one in frames if one["error"]], [])
        return frames

    def dissect_bytes(self, frames, fields):
        header = struct.pack("<IHHIIII", 0xa1b2c3d4, 2, 4, 0, 0, 65535, 147)
        (self.folder / "made.pcap").write_bytes(header + b"".join(
            struct.pack("<IIII", 0, 0, len(one), len(one)) + one for one in frames))
        return self.dissect("made.pcap", fields)

    def test_frames_match_the_tables(self):
        summary = self.summary("crn-network", "--sus=4", "--transmitters=3", "--slots=600",
                               "--fusion=hmm", "--agent=ac", "--reportBits=3", "--channels=2",
                               "--pcap", "--trace", "--sensingLog")
        slots = read_csv(self.folder / "out" / "slots.csv")
        control = self.dissect("out/control.pcap", "type slot su report report_bits request channel"
                                                   " decision grant posterior malformed")
        licensed = self.dissect("out/licensed.pcap", "type slot su key_bits sequence malformed")
        self.assertEqual([one for one in control + licensed if one["malformed"]], [])
        reports, decisions, sent, acks = (
            [one for one in control + licensed if one["type"] == str(kind)]
            for kind in (REPORT, DECISION, DATA, ACK))

        self.assertEqual(len(sent), int(summary["frames_sent"]))
        self.assertEqual(len(acks), int(summary["frames_acked"]))
        self.assertGreater(len(sent), len(acks))
        in_slot = {one["slot"]: one for one in sent}
        self.assertEqual(Counter(in_slot[ack["slot"]]["key_bits"] for ack in acks),
                         {bits: int(summary[f"acked_aes{bits}"]) for bits in ("128", "192", "256")})
        for field in "su", "sequence":
            self.assertEqual([ack[field] for ack in acks],
                             [in_slot[ack["slot"]][field] for ack in acks])

        self.assertEqual([(d["slot"], d["channel"], d["decision"], d["grant"]) for d in decisions],
                         [(s["slot"], s["channel"], s["decision_busy"], s["grant"]) for s in slots])
        self.assertEqual([(one["slot"], one["su"], one["key_bits"]) for one in sent],
                         [(s["slot"], s["grant"], s["key_bits"]) for s in slots
                          if s["key_bits"] != "0"])
        self.assertEqual([ack["slot"] for ack in acks],
                         [s["slot"] for s in slots if s["acked"] == "1"])
        self.assertTrue(all(0 <= float(one["posterior"]) <= 1 for one in decisions))
        self.assertEqual({one["su"] for one in reports if one["request"] == "1"}, {"1", "2", "3"})

        values = {(one["slot"], one["su"]): one["report"] for one in reports if one["report"]}
        log = read_csv(self.folder / "out" / "sensing.csv")
        self.assertEqual(values, {(row["slot"], su): row["su" + su]
                                  for su in "1234" for row in log if row["su" + su]})
        self.assertEqual(set(values.values()), set("01234567"))
        self.assertEqual({one["report_bits"] for one in reports}, {"3"})
        self.assertEqual([slot for slot, _ in values],
                         [s["slot"] for s in slots for _ in range(int(s["reports"]))])

        granted = self.dissect("out/control.pcap", "slot", "-Y", "crn.grant == 2 && !crn.su")
        self.assertEqual([one["slot"] for one in granted],
                         [s["slot"] for s in slots if s["grant"] == "2"])

    def test_no_plaintext_is_on_the_air(self):
        summary = self.summary("crn-network", "--slots=600", "--fusion=half", "--agent=ac",
                               "--pcap")
        self.assertTrue(all(int(summary[f"acked_aes{bits}"]) for bits in (128, 192, 256)))
        for name in "control.pcap", "licensed.pcap":
            self.assertNotIn(b"secret", (self.folder / "out" / name).read_bytes())

    def test_fields_and_info(self):
        expected = [
            (frame(REPORT, b"\xc3\x02\x05"), dict(
                network="7", su="1", report="5",
                info="Report, slot 9, channel 2, value 5, request")),
            (frame(REPORT, b"\x41\x00\x00"), dict(report="", request="1")),
            (decision(), dict(
                next_channel="3", pd="0.75", pf="0.25", posterior="0.5",
                info="Decision, slot 9, channel 2 idle, grant to SU 4, P(idle) 0.500")),
            (decision(posterior=-1), dict(posterior="")),
            (data(), dict(
                protocol="0x88b5", ciphertext="0001", tag="0203040506070809",
                info="Data, slot 9, sequence 4294967295, AES-192, 2 bytes")),
            (data(sealed=bytes(8)), dict(tag="00" * 8)),
            (frame(ACK, b"\0\0\1\0"), dict(info="ACK, slot 9, sequence 256"))]
        found = self.dissect_bytes([one for one, _ in expected], "malformed network su report "
                                   "request next_channel pd pf posterior protocol ciphertext tag")
        self.assertEqual(len(found), len(expected))
        for one, (_, fields) in zip(found, expected):
            self.assertEqual(one, {**one, **fields, "malformed": ""})

    def test_malformed_frames_are_flagged(self):
        bad = [frame(0, bytes(3)), frame(5, bytes(4)), frame(ACK, bytes(5)), frame(ACK, b""),
               frame(ACK, bytes(4), length=9), frame(REPORT, b"\x80\0\0"),
               frame(REPORT, b"\x89\0\0"), frame(REPORT, b"\x82\0\4"), decision(pd=1.5),
               decision(pf=-0.1), decision(posterior=float("nan")), data(key_bytes=17),
               data(sealed=bytes(7))]
        bad += [whole[:size] for whole in (decision(), data()) for size in range(1, len(whole))]
        found = self.dissect_bytes(bad, "malformed")
        self.assertEqual(len(found), len(bad))
        for one in found:
            self.assertTrue(one["malformed"] and "[Malformed: " in one["info"], one)


if __name__ == "__main__":
    unittest.main()
