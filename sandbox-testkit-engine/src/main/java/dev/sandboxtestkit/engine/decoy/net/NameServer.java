package dev.sandboxtestkit.engine.decoy.net;

import java.io.IOException;
import java.net.InetAddress;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

/** Answers every name with a decoy address, so that a production allow-list is tested unchanged. */
final class NameServer {

    private NameServer() {}

    /** Returns the answer to a query, or nothing for other bytes. */
    static byte[] answer(byte[] query, DecoyInternet internet) {
        boolean oneQuestion = query.length > 12 && query[4] == 0 && query[5] == 1;
        try {
            return oneQuestion ? answer(new Message(query), internet).toWire() : new byte[0];
        } catch (IOException | IllegalArgumentException malformed) {
            return new byte[0];
        }
    }

    private static Message answer(Message query, DecoyInternet internet) throws IOException {
        Message answer = new Message(query.getHeader().getID());
        for (int flag : new int[] {Flags.QR, Flags.RD, Flags.RA}) {
            answer.getHeader().setFlag(flag);
        }
        var question = query.getQuestion();
        if (question != null) {
            answer.addRecord(question, Section.QUESTION);
            if (question.getType() == Type.A) {
                InetAddress address = InetAddress.getByName(
                        internet.resolve(question.getName().toString()));
                answer.addRecord(new ARecord(question.getName(), DClass.IN, 0, address), Section.ANSWER);
            }
        }
        return answer;
    }
}
