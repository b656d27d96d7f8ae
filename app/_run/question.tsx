import { isFinal } from "@muster/connector/protocol";
import { useMutation } from "@tanstack/react-query";
import { MessageCircleQuestionMark } from "lucide-react";
import { useState, type ReactNode } from "react";
import { api, type AskingRun } from "../_lib/api";
import type { QuestionItem } from "../_lib/live/run-log";
import { Button } from "../_ui/button";
import { ErrorNote } from "../_ui/note";
import { Markdown } from "../_ui/text/markdown";
import { AskCard, Delivering } from "./ask-card";
import { NO_REPLY, QuestionField, type Reply } from "./question-field";
import { Step } from "./step";

interface QuestionProps {
  item: QuestionItem;
  run: AskingRun;
}

export function Question({ item, run }: QuestionProps): ReactNode {
  const { answer, body, questions } = item;
  if (!answer && !isFinal(run.status)) return <OpenQuestion item={item} run={run} />;

  const replies = answer?.replies?.map((reply) => reply.join(", "));
  const title = replies
    ? `${answer?.by ?? run.requester.name} answered: ${replies.join("; ")}`
    : "Question not answered";
  return (
    <Step icon={<MessageCircleQuestionMark />} title={title}>
      {body && <Markdown text={body} />}
      {questions.map(({ text }, index) => (
        <div key={index} className="wrap-anywhere">
          <p className="text-muted">{text}</p>
          <p>{replies?.[index]}</p>
        </div>
      ))}
    </Step>
  );
}

function OpenQuestion({ item: { id, body, questions }, run }: QuestionProps): ReactNode {
  const [replies, setReplies] = useState<Reply[]>(() => questions.map(() => NO_REPLY));
  const answer = useMutation(api.questions.answer.mutationOptions());
  const answered = answer.isSuccess || run.answeredAskIds.includes(id);
  const given = replies.map(({ chosen, text }) => (text.trim() ? [...chosen, text] : chosen));

  const footer = answered ? (
    <Delivering run={run} />
  ) : run.canAnswer ? (
    <>
      <div className="flex justify-end">
        <Button type="submit" variant="primary" disabled={answer.isPending || given.some(({ length }) => length === 0)}>
          Answer
        </Button>
      </div>
      <ErrorNote error={answer.error} />
    </>
  ) : (
    <p className="text-muted">Only {run.requester.name} can answer.</p>
  );

  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        answer.mutate({ questionId: id, replies: given });
      }}
    >
      <AskCard label="Answer needed" icon={MessageCircleQuestionMark} run={run} footer={footer}>
        {body && <Markdown text={body} />}
        {questions.map((question, index) => (
          <QuestionField
            key={index}
            question={question}
            reply={replies[index] ?? NO_REPLY}
            disabled={answered || !run.canAnswer}
            onChange={(reply) => setReplies(replies.with(index, reply))}
          />
        ))}
      </AskCard>
    </form>
  );
}
