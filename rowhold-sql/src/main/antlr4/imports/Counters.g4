parser grammar Counters;

counterStatement
    : CREATE COUNTER ifNotExists? qualifiedName
      (counterTarget | counterScopes | counterMethod | startWith | incrementBy | maxValue
        | counterFormat | counterReset | counterAssign | chronological | sealed)* # createCounter
    | ALTER COUNTER qualifiedName (counterMethod | counterFormat | maxValue) # alterCounter
    | ALTER COUNTER qualifiedName counterArguments? RESTART WITH simpleValue # restartCounter
    | DROP COUNTER ifExists? qualifiedName                               # dropCounter
    | NEXT simpleValue VALUES FOR qualifiedName counterArguments?        # nextValues
    | RELEASE VALUE value FOR qualifiedName counterArguments?            # releaseValue
    | VOID VALUE value FOR qualifiedName counterArguments? BECAUSE value # voidValue
    | CHECK COUNTER qualifiedName                                        # checkCounter
    | RESYNC COUNTER qualifiedName                                       # resyncCounter
    ;

counterReport
    : CHECK COUNTERS
    | SHOW (SERIES | VOIDS) (FOR qualifiedName)?
    ;

counterTarget : FOR tableColumn ;

tableColumn : qualifiedName '(' identifier ')' ;

counterScopes : PER columnList ;

counterMethod
    : USING
      ( kind=(ROW | MAX)
      | kind=COLUMN tableColumn
      | kind=SEQUENCE qualifiedName? cache?
      | kind=AUTONOMOUS (IN STRING)? cache?
      | kind=PROCEDURE qualifiedName
      )
    ;

counterFormat : FORMAT STRING ;

counterReset
    : RESET (period=YEARLY (FROM MONTH integer)? | period=(QUARTERLY | MONTHLY | WEEKLY | DAILY) | NEVER)
      (BY identifier)? (AT TIME ZONE STRING)?
    ;

counterAssign : ASSIGN ON (INSERT | COMMIT) (WHEN '(' expression ')')? ;

chronological : CHRONOLOGICAL ;

sealed : SEALED columnList ;

counterArguments : '(' expressions? ')' ;
