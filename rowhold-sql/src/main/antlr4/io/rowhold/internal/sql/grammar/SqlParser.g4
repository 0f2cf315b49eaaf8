/*
 * The entry points. Each topic has a grammar of its own in the imports folder.
 *
 * The grammar is read in SLL mode, and a few tokens decide each choice. Keep it so: no left
 * recursion, and no two alternatives that share a beginning of unbounded length.
 */
parser grammar SqlParser;

options { tokenVocab = SqlLexer; }

import Accounts, Blocks, Code, Connections, Counters, Cursors, Definitions, Expressions, Inspection, Names, Procedures,
    Queries, Tables, Transactions, Transfers, Tuning, Types, Writes;

wholeStatement : (statement | block | createProcedure | createCode | executeMacro | explain) EOF ;
wholeExpression : expression EOF ;
wholeQuery : query EOF ;

statement
    : account
    | dataStatement
    | definition
    | sessionSetting
    | setTimeZone
    | cursorStatement
    | connectionStatement
    | counterStatement
    | counterReport
    | procedureStatement
    | codeStatement
    | transactionStatement
    | load
    | unload
    | show
    | help
    | tuning
    | dropJob
    | nativeStep
    ;

/** Outside a block the parser is not asked, since there the statement may hold semicolons. */
nativeStep : NATIVE ~';'+ ;

dropJob : DROP JOB (IF EXISTS)? simpleValue ;

show : SHOW subject=(CONNECTIONS | CURSORS | LOCKS | COUNTERS | JOBS | TABLES | PROCEDURES) ;
